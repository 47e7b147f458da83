package io.memtrace.junit;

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
    Map<String, MemoryBudget> budgets = new LinkedHashMap<>();
    for (ExtensionContext at = test; at != null; at = at.getParent().orElse(null)) {
      noLeaks |= AnnotationSupport.isAnnotated(at.getElement(), NoLeaks.class);
      // A superclass's come first.
      Map<String, MemoryBudget> here = new LinkedHashMap<>();
      AnnotationSupport.findRepeatableAnnotations(at.getElement(), MemoryBudget.class)
          .forEach(budget -> here.put(budget.space(), budget));
      here.forEach(budgets::putIfAbsent);
    }
    return new Demands(
        noLeaks,
        List.copyOf(budgets.values()),
        Stream.of(test.getConfigurationParameter(IGNORE).orElse("").split(",", -1))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList(),
        Duration.ofMillis(
            test.getConfigurationParameter(WAIT, text -> Long.parseLong(text.strip()))
                .orElse(DEFAULT_WAIT_MILLIS)),
        test.getConfigurationParameter(PARALLEL, text -> Boolean.parseBoolean(text.strip()))
            .orElse(false));
  }
}
