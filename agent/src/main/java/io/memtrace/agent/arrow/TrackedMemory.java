package io.memtrace.agent.arrow;

import io.memtrace.internal.context.Token;
import org.jspecify.annotations.Nullable;

/**
 * Becomes the superclass of Arrow's {@code AllocationManager}, which stands for one piece of memory
 * however many buffers and allocators share it.
 */
public class TrackedMemory {
  @Nullable Token memtraceToken;

  protected TrackedMemory() {}
}
