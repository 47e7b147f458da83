package io.memtrace.internal.probe;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.ReadingQuota;
import io.memtrace.internal.probe.ReadingBudget.Turn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReadingBudgetTest {
  private static final long SECOND = 1_000_000_000;
  private static final long NANOS_PER_BLOCK = 28_000;

  private final Ledger ledger = new Ledger(named -> {});
  private final Map<ReadingQuota, Long> calls = new HashMap<>();
  private long now;
  private long spent;
  private final ReadingBudget budget = new ReadingBudget(() -> now);

  @Test
  void theFirstHundredBlocksOfEachRecordingAreFree() {
    ReadingQuota path = path(0);
    for (int recording = 0; recording < 2; recording++) {
      budget.recordingStarted();
      assertThat(IntStream.range(0, 150).filter(i -> budget.take(path, i) == Turn.FREE))
          .hasSize(100);
    }
  }

  @Test
  void aBusyPathGetsAboutOnePercentAndNeverTakesARarePathsTurn() {
    ReadingQuota busy = path(0);
    ReadingQuota rare = path(1);
    for (int call = 0; call < 1_000_000; call++) {
      now += SECOND / 10_000;
      read(busy);
      if (call % 2_500 == 0) {
        assertThat(read(rare)).as("the rare path, at call %d", call).isTrue();
      }
    }

    assertThat((double) spent / now).isBetween(0.004, 0.0105);
  }

  @Test
  void thousandsOfBusyPathsTogetherStayNearOnePercent() {
    List<ReadingQuota> paths = IntStream.range(0, 3000).mapToObj(this::path).toList();
    for (int call = 0; call < 3_000_000; call++) {
      now += SECOND / 5_000;
      read(paths.get(call % paths.size()));
      if (call % 5_000 == 0) {
        budget.tick();
      }
    }

    assertThat((double) spent / now).isBetween(0.005, 0.012);
  }

  @Test
  void pathsThatWakeAfterAQuietTimeGetNoBurstOfReadings() {
    ReadingQuota alone = path(0);
    for (int second = 0; second < 10; second++) {
      now += SECOND;
      budget.tick();
      IntStream.range(0, second < 5 ? 1000 : 0).forEach(call -> read(alone));
    }
    spent = 0;

    IntStream.range(1, 200)
        .mapToObj(this::path)
        .forEach(path -> IntStream.range(0, 1000).forEach(call -> read(path)));

    assertThat(spent).isBetween(SECOND / 100, 3 * SECOND / 100);
  }

  private boolean read(ReadingQuota path) {
    Turn turn = budget.take(path, calls.merge(path, 1L, Long::sum));
    if (turn == Turn.WITHIN_BUDGET) {
      budget.spent(NANOS_PER_BLOCK);
      spent += NANOS_PER_BLOCK;
    }
    return turn != Turn.NONE;
  }

  private ReadingQuota path(int number) {
    return ledger.path(ledger.path(null, "group " + number / 1000), "path " + number).quota();
  }
}
