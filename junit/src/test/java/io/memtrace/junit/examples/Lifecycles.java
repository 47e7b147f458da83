package io.memtrace.junit.examples;

import static io.memtrace.junit.examples.Slabs.SLABS;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.junit.NoLeaks;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NoLeaks
public class Lifecycles {
  private static Allocation cached;

  private Allocation fixture;

  @BeforeEach
  void allocate() {
    fixture = Memtrace.allocated(SLABS, 1000);
  }

  @AfterEach
  void release() {
    fixture.release();
  }

  @Test
  void freedAfterwards() {}

  @Test
  void failsByItself() {
    Memtrace.allocated(SLABS, 1);
    throw new AssertionError("its own failure");
  }

  @Test
  void aborted() {
    Memtrace.allocated(SLABS, 1);
    Assumptions.abort("not here");
  }

  @ParameterizedTest(name = "size {0}")
  @ValueSource(ints = {17, 0})
  void sized(int bytes) {
    Memtrace.allocated(SLABS, bytes);
  }

  @TestFactory
  List<DynamicTest> dynamic() {
    return List.of(
        dynamicTest("untidy", () -> Memtrace.allocated(SLABS, 19)),
        dynamicTest("tidy", () -> Memtrace.allocated(SLABS, 19).release()));
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void onAnotherThread() {
    Memtrace.allocated(SLABS, 23);
  }

  /** The second frees as much as it leaks. */
  @RepeatedTest(value = 2, name = "replaces {currentRepetition}")
  void replaces() {
    if (cached != null) {
      cached.release();
    }
    cached = Memtrace.allocated(SLABS, 29);
  }

  @Nested
  class Before {
    @BeforeEach
    void open() {
      Memtrace.allocated(SLABS, 11);
    }

    @Test
    void leaksBefore() {}
  }

  @Nested
  class After {
    @AfterEach
    void close() {
      Memtrace.allocated(SLABS, 13);
    }

    @Test
    void leaksAfter() {}
  }

  @Nested
  class Closing {
    @AutoClose("release")
    Allocation memory;

    @Test
    void closedByJunit() {
      memory = Memtrace.allocated(SLABS, 1);
    }
  }
}
