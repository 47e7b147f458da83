package io.memtrace.internal.guard;

/**
 * Keeps a subclass's fields off the cache line of the object before it. The collector puts objects
 * side by side as it finds them, so that may be one which every thread reads.
 */
@SuppressWarnings({"unused", "MultiVariableDeclaration"})
abstract class LeadingPadding {
  /** The JVM would put a subclass's field into the gap after the header. */
  private int gap;

  private long a0, a1, a2, a3, a4, a5;
}
