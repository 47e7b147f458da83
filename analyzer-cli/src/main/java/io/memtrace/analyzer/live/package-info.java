/** Gets recordings from live JVMs: those that a command starts, and one that is running already. */
@NullMarked
package io.memtrace.analyzer.live;

import org.jspecify.annotations.NullMarked;
