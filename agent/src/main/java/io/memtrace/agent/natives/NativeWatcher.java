package io.memtrace.agent.natives;

/**
 * Patches the libraries in which nobody looks a function up, such as plugins that register
 * themselves, and gives back the tables' spare room. It has a thread of its own, since it must wait
 * while any library's constructor runs.
 */
final class NativeWatcher implements Runnable {
  private NativeWatcher() {}

  /**
   * The thread lies in the JVM's own group, so that the program does not count it among its own.
   */
  static void start() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    Thread thread = new Thread(group, new NativeWatcher(), "memtrace native", 0, false);
    thread.setContextClassLoader(null);
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    NativeTracker.watch();
  }
}
