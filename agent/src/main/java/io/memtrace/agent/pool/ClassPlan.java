package io.memtrace.agent.pool;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one of a library's classes must have, and how it is changed. A member is given by the start
 * of its name and descriptor, as {@code init(} or {@code length:I}. In those, {@code %} stands for
 * the library's root, which a build may have moved.
 */
public final class ClassPlan {
  /** It goes into each of these methods, or with a {@code callee} into those that call that. */
  record Hooked(MethodHook hook, List<String> methods, @Nullable String callee) {}

  /** Below the root. */
  final String name;

  final List<Hooked> hooks = new ArrayList<>();
  final List<String> companions = new ArrayList<>();
  @Nullable Class<?> parent;
  @Nullable String inner;
  boolean optional;

  /** Of each list, the class must have one. */
  private final List<List<String>> needed = new ArrayList<>();

  public ClassPlan(String name) {
    this.name = name;
  }

  /** Hooks these methods, of which each version has at least one. */
  public ClassPlan hook(MethodHook hook, String... methods) {
    hooks.add(new Hooked(hook, List.of(methods), null));
    needed.add(List.of(methods));
    return this;
  }

  /** Hooks those of the methods that call a method of some name, if there are any. */
  public ClassPlan hookCallers(String callee, MethodHook hook, String... methods) {
    hooks.add(new Hooked(hook, List.of(methods), callee));
    return this;
  }

  /** Names further members that the added code relies on. */
  public ClassPlan needs(String... members) {
    for (String member : members) {
      needed.add(List.of(member));
    }
    return this;
  }

  /** Names a class whose hooks this one's would be wrong without. */
  public ClassPlan comesWith(String companion) {
    companions.add(companion);
    return this;
  }

  /** Gives the class that superclass in place of {@code Object}, and with it its fields. */
  public ClassPlan extend(Class<?> added) {
    parent = added;
    return needs("extends java/lang/Object");
  }

  /** Makes the class a {@link Wrapper} of that field. */
  public ClassPlan wraps(String field) {
    inner = field;
    needed.add(List.of(field.concat(":L"), field.concat(":[")));
    return this;
  }

  /** Says that no total depends on the class, so a version that lacks its members is welcome. */
  public ClassPlan optional() {
    optional = true;
    return this;
  }

  /** What the class lacks, or null if it fits. */
  @Nullable String missing(List<String> members, String root) {
    for (List<String> choice : optional ? List.<List<String>>of() : needed) {
      boolean found = false;
      for (String member : members) {
        found |= matches(choice, member, root);
      }
      if (!found) {
        return choice.get(0).replace("%", root);
      }
    }
    return null;
  }

  static boolean matches(List<String> starts, String member, String root) {
    for (String start : starts) {
      if (member.startsWith(start.replace("%", root))) {
        return true;
      }
    }
    return false;
  }
}
