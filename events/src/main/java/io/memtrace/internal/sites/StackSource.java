package io.memtrace.internal.sites;

import org.jspecify.annotations.Nullable;

/** A way to walk the stack from inside a report. */
public interface StackSource {
  /** The calling thread's stack, or null if it cannot be told. */
  @Nullable Stack walk();
}
