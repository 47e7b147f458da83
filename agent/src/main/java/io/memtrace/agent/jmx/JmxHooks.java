package io.memtrace.agent.jmx;

import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Registers the MXBean once anyone asks for the platform's server. If the agent asked first, the
 * JDK would choose its logging and its kind of server before the program could.
 */
public final class JmxHooks {
  private static final AtomicBoolean DUE = new AtomicBoolean();
  private static boolean wanted;

  private JmxHooks() {}

  /** Call it after {@link JmxRewrite} is in place. A second call does nothing. */
  public static void turnOn(Instrumentation instrumentation) {
    if (wanted) {
      return;
    }
    wanted = true;
    DUE.set(true);
    for (Class<?> type : instrumentation.getInitiatedClasses(null)) {
      if (type.getName().equals("com.sun.jmx.mbeanserver.JmxMBeanServer")) {
        serverReady();
      }
    }
  }

  /** This is part of JMX's start, not a report. */
  public static void serverReady() {
    if (DUE.getAndSet(false)) {
      LedgerBean.register();
    }
  }
}
