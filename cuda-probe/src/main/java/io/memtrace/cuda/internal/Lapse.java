package io.memtrace.cuda.internal;

import java.util.concurrent.atomic.AtomicBoolean;

/** Says, once, that a call went uncounted. The program must get the call's own result instead. */
final class Lapse {
  private static final AtomicBoolean LOGGED = new AtomicBoolean();

  private Lapse() {}

  static void log(Throwable cause) {
    if (LOGGED.getAndSet(true)) {
      return;
    }
    try {
      System.getLogger("io.memtrace")
          .log(
              System.Logger.Level.WARNING,
              "memtrace: a CUDA call could not be counted, so GPU figures lack it (logged once)",
              cause);
    } catch (RuntimeException brokenLogging) {
      // The application's logging must not make a CUDA call throw.
    }
  }
}
