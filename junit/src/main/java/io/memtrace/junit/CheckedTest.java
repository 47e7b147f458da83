package io.memtrace.junit;

import io.memtrace.agent.testing.Findings;
import io.memtrace.agent.testing.TestRun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;

/** One test, from before its first method to its verdict. */
@SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
final class CheckedTest implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private final ExtensionContext context;
  private final Class<?> testClass;
  private final Demands demands;
  private final TestRun run;

  CheckedTest(ExtensionContext context) {
    this.context = context;
    this.testClass = classOf(context);
    this.demands = Demands.of(context);
    Visibility.requireAgent(testClass);
    this.run = TestRun.begin();
  }

  <T> @Nullable T run(Invocation<T> call) throws Throwable {
    Runnable leave = run.enter();
    try {
      return call.proceed();
    } finally {
      leave.run();
    }
  }

  void runWithinBudgets(Invocation<Void> call) throws Throwable {
    if (demands.budgets().isEmpty()) {
      run(call);
      return;
    }
    run.mark();
    run(call);
    Findings used = run.sinceMark(!demands.parallel());
    requireComplete();
    List<String> excesses = new ArrayList<>();
    for (MemoryBudget budget : demands.budgets()) {
      Visibility.requireSpace(budget.space(), testClass);
      excesses.addAll(Excesses.of(budget, used));
    }
    if (!excesses.isEmpty()) {
      throw new AssertionError(String.join("\n", excesses));
    }
  }

  void checkLeaks() {
    if (demands.noLeaks()) {
      Visibility.requireAllSpacesBut(demands.ignored());
      requireComplete();
      new LeakCheck(run, demands, context).run();
    }
  }

  void end() {
    run.end();
  }

  /** A test that has failed or was aborted did not get to free its memory. */
  @Override
  public void close() {
    try {
      if (context.getExecutionException().isEmpty()) {
        checkLeaks();
      }
    } finally {
      end();
    }
  }

  private void requireComplete() {
    String why = run.whyUnseen();
    if (why != null) {
      throw Visibility.cannotSee(why);
    }
  }

  /** A dynamic test has none of its own. */
  private static Class<?> classOf(ExtensionContext context) {
    return context.getTestClass().isPresent()
        ? context.getRequiredTestClass()
        : classOf(context.getParent().orElseThrow());
  }
}
