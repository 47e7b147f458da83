package io.memtrace.agent.library;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** What an API class of a joined library calls as it is initialised. */
public final class LibraryHooks {
  /** The API classes of each loader's copy; none if that copy is not joined. */
  static final Map<ClassLoader, List<String>> JOINED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private LibraryHooks() {}

  /**
   * Loads the copy's other API classes now. The JVM does not offer the agent a class that loads
   * with a full heap or stack, and such a class would not link with those that were joined.
   */
  public static void loadApi(Class<?> first) throws ClassNotFoundException {
    for (String name : JOINED.getOrDefault(first.getClassLoader(), List.of())) {
      Class.forName(name.replace('/', '.'), false, first.getClassLoader());
    }
  }
}
