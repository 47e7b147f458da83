package io.memtrace.system.walks;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints what a site should be, from an exception's stack trace. */
public final class Witness {
  /** Some work that allocates. */
  public interface Step {
    void run() throws Throwable;
  }

  private Witness() {}

  /** Call it on the line of an allocation, with that as its second argument. */
  public static void saw(String scope, Object allocated) {
    System.out.println(
        Stream.of(new Throwable().getStackTrace())
            .skip(1)
            .map(Witness::text)
            .collect(Collectors.joining(" ", scope + " ", "")));
  }

  public static void in(String label, Step step) {
    try (Scope scope = Memtrace.scope(label)) {
      step.run();
    } catch (Throwable thrown) {
      throw new AssertionError(thrown);
    }
  }

  private static String text(StackTraceElement frame) {
    String method = frame.getClassName() + "." + frame.getMethodName();
    return frame.getLineNumber() > 0 ? method + ":" + frame.getLineNumber() : method;
  }
}
