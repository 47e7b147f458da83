package io.memtrace.agent.readings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CpuBudgetTest {
  private static final long MILLISECOND = 1_000_000;

  private long now;
  private long used;
  private boolean needed;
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

  @Test
  void aRecordingsEndIsReadOnCreditButEndlessDumpsAreNot() {
    assertThat(readingsIn(2, 1000)).isEqualTo(1);
    needed = true;

    assertThat(readingsIn(1, 1000)).isEqualTo(1);
    assertThat(readingsIn(3600, 1000)).isBetween(16, 20);
  }

  private int readingsIn(int seconds, long millisEach) {
    int readings = 0;
    for (int second = 0; second < seconds; second++) {
      now += 1000 * MILLISECOND;
      if (budget.begin(needed)) {
        used += millisEach * MILLISECOND;
        budget.end();
        readings++;
      }
    }
    return readings;
  }
}
