/** The live class loaders, by their class. */
@NullMarked
package io.memtrace.agent.loaders;

import org.jspecify.annotations.NullMarked;
