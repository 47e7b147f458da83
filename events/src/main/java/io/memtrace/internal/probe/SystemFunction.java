package io.memtrace.internal.probe;

/** A C function of the operating system that returns an {@code int}. */
interface SystemFunction {
  /** A {@code long[]} stands for a struct, and afterwards has what the function wrote there. */
  int call(Object... arguments);
}
