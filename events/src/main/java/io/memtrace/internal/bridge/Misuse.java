package io.memtrace.internal.bridge;

import org.jspecify.annotations.Nullable;

/**
 * Checks arguments. Each kind of misuse is logged once, with the stack of its first occurrence.
 * Logging runs the program's code, so it never happens inside a guard or a hook.
 */
public final class Misuse {
  /** One text, since a set would need an initialiser, which a full heap could spoil. */
  private static volatile @Nullable String logged;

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

  static void log(@Nullable String message) {
    if (message == null || wasLogged(message) || !isFirst(message)) {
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

  private static boolean wasLogged(String message) {
    String all = logged;
    return all != null && all.contains(message);
  }

  private static synchronized boolean isFirst(String message) {
    boolean first = !wasLogged(message);
    logged = first ? logged + message : logged;
    return first;
  }
}
