package io.memtrace.system.cuda.checks;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** How one check ended. A check is a static method of one parameter, named as a sentence. */
record Verdict(String word, String detail) {
  static final Verdict OK = new Verdict("ok", "");

  static Verdict of(Throwable problem, String circumstances) {
    if (problem instanceof Gpu.Unavailable) {
      return new Verdict("skipped", " (" + problem.getMessage() + ")");
    }
    problem.printStackTrace();
    return new Verdict("FAILED", " (" + circumstances + problem + ")");
  }

  /** Runs a class's checks and prints their verdicts. Returns whether none failed. */
  static boolean answer(
      String question, Class<?> checks, Class<?> parameter, Function<Method, Verdict> run) {
    System.out.printf("%n%s%n", question);
    List<String> words =
        Stream.of(checks.getDeclaredMethods())
            .filter(method -> !Modifier.isPrivate(method.getModifiers()))
            .filter(method -> List.of(method.getParameterTypes()).equals(List.of(parameter)))
            .sorted(Comparator.comparing(Method::getName))
            .map(check -> run.apply(check).print(check))
            .toList();
    boolean failed = words.contains("FAILED");
    System.out.println("Answer: " + (failed ? "no" : words.contains("ok") ? "yes" : "not tried"));
    return !failed;
  }

  private String print(Method check) {
    String sentence = check.getName().replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    System.out.printf("  %-7s %s%s%n", word, sentence, detail);
    return word;
  }
}
