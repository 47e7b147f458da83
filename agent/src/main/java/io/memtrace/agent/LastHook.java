package io.memtrace.agent;

import io.memtrace.agent.hook.JdkInternals;
import io.memtrace.agent.hook.Notices;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/**
 * Makes JFR stop after the program's shutdown hooks. Left alone it races them, and the memory that
 * they free shows as a leak.
 */
final class LastHook {
  /** The JDK runs ten numbered hooks in turn. Number 1 runs all of the program's. */
  private static final int LAST_SLOT = 9;

  private final Thread recorderHook;
  private final Recording own;
  private final AtomicBoolean started = new AtomicBoolean();

  private LastHook(Thread recorderHook, Recording own) {
    this.recorderHook = recorderHook;
    this.own = own;
  }

  /** Call it once the recording has started. A second call does nothing. */
  static void install(Instrumentation instrumentation, Recording own) {
    try {
      Field hooks =
          JdkInternals.open(instrumentation, "java.lang.ApplicationShutdownHooks")
              .getDeclaredField("hooks");
      hooks.setAccessible(true);
      for (Object hook : List.copyOf(((Map<?, ?>) hooks.get(null)).keySet())) {
        if (hook instanceof Thread thread && thread.getName().equals("JFR Shutdown Hook")) {
          new LastHook(thread, own).postpone(instrumentation);
        }
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError otherJdk) {
      Notices.once("on this JVM, what the program's shutdown hooks free may still show as held");
    }
  }

  private void postpone(Instrumentation instrumentation) throws ReflectiveOperationException {
    Method add =
        JdkInternals.method(
            instrumentation, "java.lang.Shutdown", "add", int.class, boolean.class, Runnable.class);
    add.invoke(null, LAST_SLOT, false, (Runnable) this::finish);
    Runtime.getRuntime().removeShutdownHook(recorderHook);
    Runtime.getRuntime().addShutdownHook(new Thread(this::spareOthers, "memtrace exit"));
  }

  /** A recording of the user's own ends when it always did: a hook may wait for that, or halt. */
  private void spareOthers() {
    List<Recording> recordings = FlightRecorder.getFlightRecorder().getRecordings();
    if (recordings.stream().anyMatch(recording -> recording.getId() != own.getId())) {
      finish();
    }
  }

  @SuppressWarnings("ThreadJoinLoop") // It asks for Guava, which the agent does not carry.
  private void finish() {
    if (!started.getAndSet(true)) {
      recorderHook.start();
    }
    while (recorderHook.isAlive()) {
      try {
        recorderHook.join();
      } catch (InterruptedException exitingAnyway) {
        // The JVM halts next, and the recording must be whole by then.
      }
    }
  }
}
