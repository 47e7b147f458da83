package io.memtrace.agent.rewrite;

import io.memtrace.Memtrace;

/** The library's class names as a program has them, and as the agent's relocated copy does. */
public final class LibraryNames {
  /** The build relocates strings that look like the library's classes; this one does not. */
  private static final String ROOT = "io/memtrace/";

  private static final String INTERNAL = ROOT.concat("internal/");
  private static final String CUDA = ROOT.concat("cuda/");
  private static final String AGENT = ROOT.concat("agent/");
  private static final String RELOCATED_ROOT =
      Memtrace.class.getPackageName().replace('.', '/').concat("/");

  private LibraryNames() {}

  public static String of(String relativeName) {
    return ROOT.concat(relativeName);
  }

  public static boolean isApi(String name) {
    return name.startsWith(ROOT) && name.indexOf('/', ROOT.length()) < 0;
  }

  public static boolean isCuda(String name) {
    return name.startsWith(CUDA);
  }

  /** Whether a class is one of the agent's copies of the library's internals. */
  public static boolean isRelocatedInternal(String name) {
    return name.startsWith(relocated(INTERNAL));
  }

  public static boolean isInternal(String name) {
    return name.startsWith(INTERNAL);
  }

  /** Whether a class belongs to any of memtrace's libraries. */
  public static boolean isOwn(String name) {
    return isApi(name) || isInternal(name) || isCuda(name) || name.startsWith(AGENT);
  }

  public static String relocated(String name) {
    return RELOCATED_ROOT.concat(name.substring(ROOT.length()));
  }
}
