package io.memtrace.system.natives;

/** A JNI library that makes one call of the C library for each method. */
public final class Calls {
  static {
    System.load(System.getProperty("calls"));
  }

  private Calls() {}

  public static native long malloc(long bytes);

  public static native void free(long address);

  static native long mmap(long bytes);

  static native void munmap(long address, long bytes);

  static native long mallocOnOwnThread(long bytes);

  /** Loads another copy of this library, waits until that is patched, and has it allocate. */
  static native long mallocInPlugin(String path, long bytes);
}
