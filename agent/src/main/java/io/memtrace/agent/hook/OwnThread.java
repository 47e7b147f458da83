package io.memtrace.agent.hook;

/** Makes the agent's threads. */
public final class OwnThread {
  private OwnThread() {}

  /** A daemon in the JVM's own group, so that the program does not count it among its own. */
  public static Thread create(String name, Runnable work) {
    Thread thread = new Thread(rootGroup(), work, name, 0, false);
    thread.setContextClassLoader(null);
    thread.setDaemon(true);
    return thread;
  }

  public static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
