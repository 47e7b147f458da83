/** The live platform threads, by their names and by where they were started. */
@NullMarked
package io.memtrace.agent.threads;

import org.jspecify.annotations.NullMarked;
