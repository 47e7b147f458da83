package io.memtrace.cuda.internal;

/** What one call does to the accounts. It looks at the call's arguments only in these methods. */
interface Effect {
  /** Runs before CUDA sees the call. */
  default void before() {}

  void succeeded();

  /**
   * Runs if the call returned an error or threw.
   *
   * @param status CUDA's error, or a stand-in from {@link Status}
   */
  default void failed(int status) {}
}
