package io.memtrace.analyzer.budget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.query.Analyzed;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private final InventedProcess program = new InventedProcess();

  @Test
  void offendersComeLargestFirstAndAValueAtItsLimitIsNone() {
    program.hold("a", 41);
    program.hold("b", 40);
    program.hold("c", 60);

    assertThat(check("*", "peak", "40").limits().get(0).offenders())
        .extracting(LimitResult.Value::who)
        .containsExactly("c in host", "a in host");
  }

  @Test
  void aPathThatUsedNoSpaceStillHasTheProcesssHighWaterMark() {
    program.hold("cache", 64);
    program.in("idle", () -> {});

    assertThat(check("idle", "hwm", "63").exceeded()).isOne();
    assertThat(check("idle", "retained", "0").exceeded()).isZero();
  }

  @Test
  void aUsersOwnOtherHidesNothing() {
    program.hold("step", 1);
    program.hold("(other)", 1);
    program.in("deep", () -> other("depth"));

    assertThat(check("s*", "allocated", "1").sawTooLittle()).isFalse();
  }

  @Test
  void anOtherThatAlsoTookThePairsMayHideAnyPathsAllocations() {
    program.in("step", () -> {});
    other("siblings", "pairs");

    assertThat(check("step", "allocated", "0").sawTooLittle()).isTrue();
    assertThat(check("step", "calls", "1").sawTooLittle()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "paek, 1g, no figure 'paek'",
    "peak, lots, is not a size",
    "live, -1, never negative",
    "block_peak, 1g, the whole process has no block_peak",
    "at_peak, 1g, the whole process has no at_peak",
    "calls, 1, the whole process has no calls",
    "cpu_delta, 1g, the whole process has no cpu_delta"
  })
  void aLimitThatMakesNoSenseIsRefused(String name, String amount, String message) {
    assertThatThrownBy(() -> check(null, name, amount))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  private void other(String... limits) {
    InventedProcess.Block other = program.begin("(other)");
    program.allocate(10);
    program.end(other);
    Stream.of(limits).forEach(limit -> program.reachLimit(other, limit));
  }

  private Verdict check(String path, String name, String amount) {
    Budget budget = new Budget(path, null, List.of(Limit.of(name, amount)));
    return Verdict.of(List.of(budget), List.of(Analyzed.of(program).process()), false);
  }
}
