package io.memtrace.agent.rewrite;

import io.memtrace.Memtrace;

/** The library's class names as a program has them, and as the agent's relocated copy does. */
final class LibraryNames {
  /** The build relocates strings that look like the library's classes; this one does not. */
  private static final String ROOT = "io/memtrace/";

  private static final String INTERNAL = ROOT.concat("internal/");
  private static final String CUDA = ROOT.concat("cuda/");
  private static final String AGENT = ROOT.concat("agent/");
  private static final String RELOCATED_ROOT =
      Memtrace.class.getPackageName().replace('.', '/').concat("/");

  private LibraryNames() {}

  static String of(String relativeName) {
    return ROOT.concat(relativeName);
  }

  static boolean isApi(String name) {
    return name.startsWith(ROOT) && name.indexOf('/', ROOT.length()) < 0;
  }

  static boolean isInternal(String name) {
    return name.startsWith(INTERNAL);
  }

  /** Whether a class belongs to any of memtrace's libraries. */
  static boolean isOwn(String name) {
    return isApi(name) || isInternal(name) || name.startsWith(CUDA) || name.startsWith(AGENT);
  }

  static String relocated(String name) {
    return RELOCATED_ROOT.concat(name.substring(ROOT.length()));
  }
}
