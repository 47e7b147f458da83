package io.memtrace.junit;

import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Counts a test's own methods for it, one call at a time. What runs on its thread between them is
 * the work of JUnit, of other extensions or, while a factory waits, of other tests.
 */
final class MemoryExtension implements BeforeEachCallback, InvocationInterceptor {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(MemoryExtension.class);

  /** The store closes it last of all, after {@code @AutoClose} and the other extensions. */
  @Override
  public void beforeEach(ExtensionContext context) {
    context.getStore(NAMESPACE).put(context.getUniqueId(), begin(context));
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    testOf(context).run(call);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    testOf(context).runWithinBudgets(call);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    testOf(context).runWithinBudgets(call);
  }

  @Override
  public <T> @Nullable T interceptTestFactoryMethod(
      Invocation<T> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    return testOf(context).run(call);
  }

  @Override
  public void interceptDynamicTest(
      Invocation<Void> call, DynamicTestInvocationContext test, ExtensionContext context)
      throws Throwable {
    CheckedTest checked = begin(context);
    try {
      checked.runWithinBudgets(call);
      checked.checkLeaks();
    } finally {
      checked.end();
    }
  }

  /** It also runs if the test could not begin. */
  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    if (context.getStore(NAMESPACE).get(context.getUniqueId()) == null) {
      call.proceed();
    } else {
      testOf(context).run(call);
    }
  }

  private static CheckedTest begin(ExtensionContext context) {
    String failure = AgentLoader.load();
    if (failure != null) {
      throw Visibility.cannotSee(failure);
    }
    return new CheckedTest(context);
  }

  private static CheckedTest testOf(ExtensionContext context) {
    return Objects.requireNonNull(
        context.getStore(NAMESPACE).get(context.getUniqueId(), CheckedTest.class));
  }
}
