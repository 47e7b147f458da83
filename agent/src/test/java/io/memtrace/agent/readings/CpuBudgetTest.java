package io.memtrace.agent.readings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CpuBudgetTest {
  private static final long MILLISECOND = 1_000_000;

  private long now;
  private long used;
  private final CpuBudget budget = new CpuBudget(() -> now, () -> used);

  @Test
  void aShortRecordingIsReadEverySecondAndALongOneWithinHalfAPercent() {
    assertThat(readingsIn(10, 20)).isEqualTo(10);
    assertThat(readingsIn(4000, 20)).isBetween(995, 1010);
  }

  @Test
  void anIdleDayDoesNotPayForAnHourOfSlowReadings() {
    now += 86_400_000 * MILLISECOND;

    assertThat(readingsIn(3600, 1000)).isBetween(17, 19);
  }

  private int readingsIn(int seconds, long millisEach) {
    int readings = 0;
    for (int second = 0; second < seconds; second++) {
      now += 1000 * MILLISECOND;
      if (budget.begin()) {
        used += millisEach * MILLISECOND;
        budget.end();
        readings++;
      }
    }
    return readings;
  }
}
