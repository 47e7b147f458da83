package io.memtrace.junit;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstances;

/**
 * The instances that JUnit made for one test. It holds them until the verdict is in, so a direct
 * buffer in a field would look like a leak, although it is garbage a moment later.
 */
final class SpentInstances {
  private SpentInstances() {}

  static void clearFields(ExtensionContext test) {
    List<Object> spent = new ArrayList<>(instancesOf(test));
    for (var at = test.getParent(); at.isPresent(); at = at.get().getParent()) {
      for (Object shared : instancesOf(at.get())) {
        spent.removeIf(instance -> instance == shared);
      }
    }
    for (Object instance : spent) {
      for (Class<?> type = instance.getClass(); type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          clear(instance, field);
        }
      }
    }
  }

  private static List<Object> instancesOf(ExtensionContext context) {
    return context.getTestInstances().map(TestInstances::getAllInstances).orElse(List.of());
  }

  private static void clear(Object instance, Field field) {
    boolean refers = !Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive();
    try {
      if (refers && field.trySetAccessible()) {
        field.set(instance, null);
      }
    } catch (IllegalAccessException unchangeable) {
      // What it refers to stays reachable, and is reported.
    }
  }
}
