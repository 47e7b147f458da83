package io.memtrace.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultsTest {
  @Test
  void eachJdkGetsAColumnAndAMissedTargetIsMarked() {
    Results results = new Results();
    for (double nanos : List.of(150.0, 150.4)) {
      results.addColumn("JDK " + nanos);
      results.addRatio("Pair", "bare", Target.atMost(1.5, "×"), nanos, 100, "ns");
    }

    assertThat(results.markdown().lines())
        .containsExactly(
            "| What | Against | Target | JDK 150.0 | JDK 150.4 |",
            "|---|---|---|---|---|",
            "| Pair | bare | at most 1.5× | 1.5× (150 / 100 ns) | 1.5× (150 / 100 ns) **missed** |");
  }

  /** The mean is 2 and its standard error 1 / √3. Student's t for two degrees is 4.30. */
  @Test
  void aTargetInsideTheConfidenceIntervalIsUndecided() {
    Results results = new Results();
    results.addColumn("JDK");
    Interval interval = Interval.of(new Rounds.Series(List.of(1.0, 2.0, 3.0)));

    for (int most : List.of(-1, 4, 5)) {
      interval.addTo(results, "Work", "bare", Target.atMost(most, "%"), "%");
    }

    assertThat(results.markdown().lines().skip(2))
        .containsExactly(
            "| Work | bare | at most -1% | +2.0 ± 2.5% **missed** |",
            "| Work | bare | at most 4% | +2.0 ± 2.5% undecided |",
            "| Work | bare | at most 5% | +2.0 ± 2.5% |");
  }

  @Test
  void rivalsTakeTurnsAndEachGetsItsMedian() throws Exception {
    Iterator<Double> clock = List.of(9.0, 10.0, 1.0, 30.0, 2.0, 20.0).iterator();

    assertThat(Rounds.medians(3, List.of(clock::next, clock::next))).containsExactly(2.0, 20.0);
  }

  @Test
  void aSlowSpellThatHitsBothRivalsCancelsOut() {
    Rounds.Series with = new Rounds.Series(List.of(110.0, 410.0, 500.0, 310.0, 105.0));
    Rounds.Series without = new Rounds.Series(List.of(100.0, 400.0, 100.0, 300.0, 100.0));

    assertThat(with.minus(without).median()).isEqualTo(10);
  }
}
