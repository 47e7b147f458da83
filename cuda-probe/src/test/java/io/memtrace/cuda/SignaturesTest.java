package io.memtrace.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.cuda.internal.DriverCalls;
import io.memtrace.cuda.internal.RuntimeCalls;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;

/** Listing a class's methods does not initialise it, so these need no native library. */
class SignaturesTest {
  @Test
  void everyWrapperHasANamesakeInJcuda() {
    assertThat(signatures(TracedRuntime.class)).hasSize(17).isSubsetOf(signatures(JCuda.class));
    assertThat(signatures(TracedDriver.class))
        .hasSize(27)
        .isSubsetOf(signatures(JCudaDriver.class));
  }

  @Test
  void anInstrumenterFindsTheSameCallsAsTheWrappers() {
    assertThat(signatures(RuntimeCalls.class)).isEqualTo(signatures(TracedRuntime.class));
    assertThat(signatures(DriverCalls.class)).isEqualTo(signatures(TracedDriver.class));
  }

  private static List<String> signatures(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .map(SignaturesTest::signature)
        .sorted()
        .toList();
  }

  private static String signature(Method method) {
    return method.getName() + List.of(method.getParameterTypes());
  }
}
