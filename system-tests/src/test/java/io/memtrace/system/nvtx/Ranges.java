package io.memtrace.system.nvtx;

/** NVTX's functions, from {@code ranges.c}. */
final class Ranges {
  static {
    System.load(System.getProperty("ranges"));
  }

  private Ranges() {}

  static native int push(String name);

  static native int pop();

  static native int pushInDomain();

  static native int popInDomain();

  static native long start();

  static native void end(long id);

  static native long malloc(long bytes);

  static native void everyKindOfName();
}
