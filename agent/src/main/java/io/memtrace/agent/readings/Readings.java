package io.memtrace.agent.readings;

import io.memtrace.agent.mapped.Mappings;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicReference;

/** Starts the readings of the whole process. It names nothing of JFR, which a runtime may lack. */
public final class Readings {
  private static final AtomicReference<ReadingThread> UNCONNECTED = new AtomicReference<>();

  private Readings() {}

  /** Call it once. The thread does nothing until a recording wants it. */
  public static void start(Mappings mappings, Instrumentation instrumentation) {
    if (ModuleLayer.boot().findModule("jdk.jfr").isPresent()) {
      ReadingThread thread = new ReadingThread(mappings, instrumentation);
      thread.start();
      UNCONNECTED.set(thread);
    }
  }

  /**
   * Connects to JFR, once. JFR calls hooks in the order in which they came, so call it before the
   * library connects: a chunk's last reading then comes before its closing checkpoint.
   */
  public static void connect() {
    ReadingThread thread = UNCONNECTED.getAndSet(null);
    if (thread != null) {
      RecorderHooks.add(thread);
    }
  }
}
