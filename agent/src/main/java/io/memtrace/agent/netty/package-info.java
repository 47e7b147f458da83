/** Netty's single buffers, who holds them, and where it calls {@code malloc} without the JDK. */
@NullMarked
package io.memtrace.agent.netty;

import org.jspecify.annotations.NullMarked;
