package io.memtrace.agent.loaders;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts classes as they load, and changes none. To list the loaded classes at each reading would
 * keep dead loaders alive through a concurrent collection.
 */
public final class LoaderCounter implements ClassFileTransformer {
  private static final LoaderTable TABLE = new LoaderTable();

  /** The loaders of one class, and the classes that they have defined. */
  public record Count(int loaders, int classes) {
    Count plus(Count other) {
      return new Count(loaders + other.loaders, classes + other.classes);
    }
  }

  private LoaderCounter() {}

  /** Call it once. */
  public static void install(Instrumentation instrumentation) {
    TABLE.add(ClassLoader.getSystemClassLoader(), 0);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (!type.isArray() && !type.isHidden()) {
        TABLE.add(type.getClassLoader(), 1);
      }
    }
    // Beside the agent's other transformer, so that the JVM copies a class's bytes only once.
    instrumentation.addTransformer(new LoaderCounter(), true);
  }

  /** By the name of the loaders' class. */
  public static Map<String, Count> byType() {
    return TABLE.byType();
  }

  /** The JDK ignores what a transformer throws, so with a full heap a class goes uncounted. */
  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (redefined == null) {
      TABLE.add(loader, 1);
    }
    return null;
  }
}
