package io.memtrace.agent.natives;

/** The C library cannot be used. The message gives the cause and what to do. */
final class Unavailable extends Exception {
  // Bits of SpaceBalance.faults, in docs/events.md.
  static final int SYSTEM = 256;
  static final int NOT_BUILT = 512;
  static final int NOT_LOADED = 1024;
  static final int DENIED = 2048;

  private static final long serialVersionUID = 1;

  final int fault;

  Unavailable(int fault, String message) {
    super(message);
    this.fault = fault;
  }
}
