package io.memtrace.junit;

import java.lang.reflect.AnnotatedElement;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * What the annotations around a test and JUnit's configuration ask of it.
 *
 * @param ignored the spaces, packages and classes whose memory is no leak
 * @param patience how long memory may take to be freed after the test
 * @param parallel whether other tests may run meanwhile
 */
record Demands(
    boolean noLeaks,
    List<MemoryBudget> budgets,
    List<String> ignored,
    Duration patience,
    boolean parallel) {
  static final String IGNORE = "memtrace.junit.ignore";
  static final String WAIT = "memtrace.junit.waitMillis";

  private static final String PARALLEL = "junit.jupiter.execution.parallel.enabled";
  private static final long DEFAULT_WAIT_MILLIS = 2000;

  static Demands of(ExtensionContext test) {
    boolean noLeaks = false;
    Map<String, List<MemoryBudget>> budgets = new LinkedHashMap<>();
    for (ExtensionContext at = test; at != null; at = at.getParent().orElse(null)) {
      noLeaks |= AnnotationSupport.isAnnotated(at.getElement(), NoLeaks.class);
      at.getElement().ifPresent(element -> budgetsOn(element).forEach(budgets::putIfAbsent));
    }
    return new Demands(
        noLeaks,
        budgets.values().stream().flatMap(List::stream).toList(),
        Stream.of(test.getConfigurationParameter(IGNORE).orElse("").split(",", -1))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList(),
        Duration.ofMillis(
            test.getConfigurationParameter(WAIT, text -> Math.max(0, Long.parseLong(text.strip())))
                .orElse(DEFAULT_WAIT_MILLIS)),
        test.getConfigurationParameter(PARALLEL, text -> Boolean.parseBoolean(text.strip()))
            .orElse(false));
  }

  /** By space. JUnit lists a superclass's first, so the class's own replace them. */
  private static Map<String, List<MemoryBudget>> budgetsOn(AnnotatedElement element) {
    Map<String, List<MemoryBudget>> budgets = new LinkedHashMap<>();
    AnnotationSupport.findRepeatableAnnotations(element, MemoryBudget.class)
        .forEach(budget -> budgets.put(budget.space(), declaredWith(budget, element)));
    return budgets;
  }

  /** All budgets for its space on the method or class that declares it. */
  private static List<MemoryBudget> declaredWith(MemoryBudget budget, AnnotatedElement element) {
    List<MemoryBudget> declared = List.of(element.getDeclaredAnnotationsByType(MemoryBudget.class));
    if (declared.contains(budget)) {
      return declared.stream().filter(other -> other.space().equals(budget.space())).toList();
    }
    return element instanceof Class<?> type && type.getSuperclass() != null
        ? declaredWith(budget, type.getSuperclass())
        : List.of(budget);
  }
}
