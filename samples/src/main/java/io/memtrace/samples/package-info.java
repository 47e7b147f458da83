/** Small programs that do real work and report their memory, one in each package below. */
@NullMarked
package io.memtrace.samples;

import org.jspecify.annotations.NullMarked;
