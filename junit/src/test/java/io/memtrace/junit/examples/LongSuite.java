package io.memtrace.junit.examples;

import static io.memtrace.junit.examples.Slabs.SLABS;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.memtrace.Memtrace;
import io.memtrace.junit.NoLeaks;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

@NoLeaks
public class LongSuite {
  public static final int TESTS = Integer.getInteger("tests", 5000);

  @TestFactory
  Stream<DynamicTest> tests() {
    return IntStream.rangeClosed(1, TESTS).mapToObj(LongSuite::test);
  }

  private static DynamicTest test(int number) {
    if (number % (TESTS / 5) == 0) {
      return dynamicTest("leaks " + number, () -> Memtrace.allocated(SLABS, 1));
    }
    return number % (TESTS / 1250) == 0
        ? dynamicTest("fails " + number, LongSuite::fail)
        : dynamicTest("passes " + number, () -> Memtrace.scope("step").close());
  }

  private static void fail() {
    Memtrace.allocated(SLABS, 1000);
    throw new AssertionError("its own failure");
  }
}
