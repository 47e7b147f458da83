/** Arrow's single buffers, from any of its allocators. */
@NullMarked
package io.memtrace.agent.arrow;

import org.jspecify.annotations.NullMarked;
