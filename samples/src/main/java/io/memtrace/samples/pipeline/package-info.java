/** An import job with nested phases. One of them, a hash table, makes the peak. */
@NullMarked
package io.memtrace.samples.pipeline;

import org.jspecify.annotations.NullMarked;
