/** Reports the files that Java code maps, in {@code mapped:file}. */
@NullMarked
package io.memtrace.agent.mapped;

import org.jspecify.annotations.NullMarked;
