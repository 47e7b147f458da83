package io.memtrace.system.natives;

/** A JNI library that makes one call of the C library for each method. */
public final class Calls {
  static {
    System.load(System.getProperty("calls"));
  }

  private Calls() {}

  public static native long malloc(long bytes);

  public static native void free(long address);

  public static native long mmap(long bytes);

  public static native long mmapFile(String path, long bytes);

  public static native void munmap(long address, long bytes);

  public static native long mallocOnOwnThread(long bytes);

  /** Allocates with so little left of the thread's stack, beside the JVM's guard pages. */
  public static native long mallocNearEndOfStack(long bytes, long stackLeft);

  /** Maps a page in a signal handler that has a stack of its own. */
  public static native void mmapInSignalHandler(long bytes);

  /**
   * A new thread allocates before it attaches to the JVM and after it detaches, and runs a task
   * between.
   */
  public static native void runOnAttachedThread(Runnable task, long bytes);

  /** Loads another copy of this library, waits until that is patched, and has it allocate. */
  static native long mallocInPlugin(String path, long bytes);
}
