package io.memtrace.agent.rewrite;

import io.memtrace.agent.hook.Notices;
import org.jspecify.annotations.Nullable;

/** Some class loaders, such as OSGi's, hide the boot class path. A hook there would not link. */
final class Visibility {
  private Visibility() {}

  static boolean seesAgent(@Nullable ClassLoader loader) {
    if (loader == null || findsAgent(loader)) {
      return true;
    }
    Notices.once(
        "left the classes of "
            + loader.getClass().getName()
            + " as they are, since it hides the agent; have it take io.memtrace.agent.* from the"
            + " boot class path");
    return false;
  }

  /** The JVM remembers a class that a loader has found, so only the first time costs. */
  private static boolean findsAgent(ClassLoader loader) {
    try {
      return Class.forName(Visibility.class.getName(), false, loader) == Visibility.class;
    } catch (ClassNotFoundException | RuntimeException | LinkageError hidden) {
      return false;
    }
  }
}
