package io.memtrace.internal.context;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Checks arguments. Each kind of misuse is logged once, with the stack of its first occurrence. */
public final class Misuse {
  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private Misuse() {}

  public static boolean given(@Nullable Object argument, String name) {
    if (argument == null) {
      log("ignored a call with a null " + name);
    }
    return argument != null;
  }

  public static boolean isSize(long bytes) {
    if (bytes < 0) {
      log("ignored a call with a negative size");
    }
    return bytes >= 0;
  }

  static String label(@Nullable String label) {
    if (label == null) {
      log("a null label or name reads (null)");
      return "(null)";
    }
    return label;
  }

  static void log(String message) {
    if (!LOGGED.add(message)) {
      return;
    }
    try {
      System.getLogger("io.memtrace")
          .log(
              System.Logger.Level.WARNING,
              "memtrace: " + message + " (logged once)",
              new Throwable("called from"));
    } catch (RuntimeException brokenLogging) {
      // The application's logging must not make a report throw.
    }
  }
}
