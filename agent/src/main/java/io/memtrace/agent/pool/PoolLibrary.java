package io.memtrace.agent.pool;

import io.memtrace.agent.hook.HookThreadState;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** A library with a pool, and the plans for all of its classes that get hooks. */
public final class PoolLibrary {
  final String name;
  final PoolSpace space;
  final List<Class<?>> hooks =
      new ArrayList<>(
          List.of(PoolSpace.class, HookThreadState.class, Wrapper.class, EarlyClasses.class));

  private final String hallmark;
  private final List<ClassPlan> plans;

  /**
   * Describes a library.
   *
   * @param hallmark a class by which to know it, if it was moved to a package without its name
   * @param hooks the classes that its added code uses
   */
  public PoolLibrary(
      String name, PoolSpace space, String hallmark, List<Class<?>> hooks, List<ClassPlan> plans) {
    this.name = name;
    this.space = space;
    this.hallmark = hallmark;
    this.hooks.addAll(hooks);
    this.plans = plans;
  }

  /** It goes by the end of the name, since many libraries carry a relocated copy. */
  @Nullable ClassPlan planFor(String className) {
    for (ClassPlan plan : plans) {
      if (className.endsWith(plan.name)
          && className.startsWith("/", className.length() - plan.name.length() - 1)) {
        return plan;
      }
    }
    return null;
  }

  /** Other programs can have a {@code buffer.ByteBuf} too. */
  boolean liesAt(ClassLoader loader, String root) {
    return root.contains(name.toLowerCase(Locale.ROOT)) || has(loader, root + hallmark);
  }

  /**
   * Reads the class files of a copy before any is changed, since half of the hooks would show false
   * leaks. Returns what does not fit, or null.
   */
  @Nullable String misfit(ClassLoader loader, String root) {
    for (ClassPlan plan : plans) {
      String type = root + plan.name;
      try (InputStream file = plan.optional ? null : loader.getResourceAsStream(type + ".class")) {
        String missing = file == null ? null : missing(plan, file, loader, root);
        if (missing != null) {
          return plan.name + " lacks " + missing;
        }
      } catch (IOException | RuntimeException unreadable) {
        return plan.name + " cannot be read: " + unreadable;
      }
    }
    return null;
  }

  private static @Nullable String missing(
      ClassPlan plan, InputStream file, ClassLoader loader, String root) throws IOException {
    for (String companion : plan.companions) {
      if (!has(loader, root + companion)) {
        return companion;
      }
    }
    Members members = new Members(null);
    new ClassReader(file).accept(members, ClassReader.SKIP_CODE);
    return plan.missing(members.found, root);
  }

  private static boolean has(ClassLoader loader, String type) {
    return loader.getResource(type + ".class") != null;
  }
}
