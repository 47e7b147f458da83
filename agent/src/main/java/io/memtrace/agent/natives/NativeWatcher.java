package io.memtrace.agent.natives;

import java.util.concurrent.locks.LockSupport;

/**
 * Patches the libraries in which nobody looks a function up, such as plugins that register
 * themselves, and gives back the tables' spare room. It has a thread of its own, since it must wait
 * while any library's constructor runs.
 */
final class NativeWatcher implements Runnable {
  private static final int TURNS_PER_SECOND = 10;

  private NativeWatcher() {}

  /**
   * The thread lies in the JVM's own group, so that the program does not count it among its own.
   */
  static void start() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    // With a full heap, the thread could not load or look up these itself.
    NativeTracker.patchNewLibraries();
    NativeTracker.trim();
    LockSupport.parkNanos(0);
    Thread thread = new Thread(group, new NativeWatcher(), "memtrace native", 0, false);
    thread.setContextClassLoader(null);
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * It parks, which needs no heap. It must not sleep in C: an exiting JVM waits 300 ms for a thread
   * that is in native code.
   */
  @Override
  public void run() {
    while (true) {
      for (int turn = 0; turn < TURNS_PER_SECOND; turn++) {
        Thread.interrupted();
        LockSupport.parkNanos(1_000_000_000 / TURNS_PER_SECOND);
        NativeTracker.patchNewLibraries();
      }
      NativeTracker.trim();
    }
  }
}
