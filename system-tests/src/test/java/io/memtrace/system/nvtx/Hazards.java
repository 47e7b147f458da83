package io.memtrace.system.nvtx;

import io.memtrace.Memtrace;
import io.memtrace.Space;

/** The functions of {@code hazards.c}. Those that return an int give a range's level. */
final class Hazards {
  static {
    System.load(System.getProperty("hazards"));
    start();
  }

  private Hazards() {}

  static native void throwAndWork(Throwable thrown);

  static native int inCriticalRegions(byte[] array, String string, int shortRanges);

  static native void overtakenInCriticalRegion(byte[] array);

  static native void awaitWorkerInCriticalRegion(byte[] array);

  /** Returns whether errno survived. */
  static native boolean onNativeThreads(int count);

  static native int attachAndDetach();

  static native int onSmallStack();

  static native int onGivenStack();

  /** Returns the child's exit status. */
  static native int inForkedChild();

  /** Loads a library, and looks nothing up in it. */
  static native void loadPlugin(String file);

  static native void workUntilExit();

  static void calledBack() {
    Thread thread = Thread.currentThread();
    System.out.println("called back on " + thread.getName() + ", daemon " + thread.isDaemon());
    Memtrace.allocated(Space.named("java"), 17);
  }

  private static native void start();
}
