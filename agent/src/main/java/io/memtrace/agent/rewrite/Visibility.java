package io.memtrace.agent.rewrite;

import io.memtrace.agent.hook.Notices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some class loaders, such as OSGi's, hide the boot class path. A hook there would not link. */
final class Visibility {
  private Visibility() {}

  /**
   * Also initialises the classes, and makes the loader find them. The JVM remembers that, so the
   * added code links without running the loader, for which there may then be no room.
   */
  static boolean sees(@Nullable ClassLoader loader, List<Class<?>> classes) {
    if (finds(loader, classes) || loader == null) {
      return true;
    }
    Notices.once(
        "left the classes of "
            + loader.getClass().getName()
            + " as they are, since it hides the agent; have it take io.memtrace.agent.* from the"
            + " boot class path");
    return false;
  }

  private static boolean finds(@Nullable ClassLoader loader, List<Class<?>> classes) {
    try {
      for (Class<?> type : classes) {
        if (Class.forName(type.getName(), true, loader) != type) {
          return false;
        }
      }
      return true;
    } catch (ClassNotFoundException | RuntimeException | LinkageError hidden) {
      return false;
    }
  }
}
