package io.memtrace.analyzer.leaks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.memtrace.analyzer.model.TimeRange;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The growth rule on made-up histories, in which a program works once in each tick. */
class HeldSeriesTest {
  private static final long TICK = 10_000_000;
  private static final int TICKS = 1000;

  private static final class Program {
    final BusyClock clock;
    final HeldSeries history = new HeldSeries(0, 0);
    final Deque<Long> held = new ArrayDeque<>();

    Program(long nanos) {
      clock = new BusyClock(new TimeRange(0, nanos));
    }

    void allocate(long bytes) {
      held.addLast(bytes);
      history.change(bytes, 1, clock);
    }

    void freeOldest() {
      history.change(-held.removeFirst(), -1, clock);
    }

    void leak(long bytes) {
      history.change(bytes, 1, clock);
    }

    Trend trend() {
      return history.trend(clock);
    }

    double rate() {
      return history.bytesPerSecond(trend(), clock).orElseThrow();
    }
  }

  private static Program run(BiConsumer<Program, Integer> work) {
    return run(TICKS, TICK, TICKS * TICK, work);
  }

  private static Program run(int ticks, long tick, long nanos, BiConsumer<Program, Integer> work) {
    Program program = new Program(nanos);
    for (int i = 0; i < ticks; i++) {
      program.clock.call(i * tick);
      work.accept(program, i);
    }
    return program;
  }

  /** A light recording whose checkpoints, 5 s apart, show so many allocations of 1 KiB. */
  private static Program light(long... counts) {
    Program program = new Program(counts.length * 5_000_000_000L);
    for (int i = 0; i < counts.length; i++) {
      long now = (i + 1) * 5_000_000_000L;
      long more = counts[i] - program.history.count();
      if (more != 0) {
        program.clock.correction(now);
        program.history.change(more * 1024, more, program.clock);
      }
      program.clock.checkpoint(now);
    }
    return program;
  }

  @ParameterizedTest
  @CsvSource({"1000, 10000000, 1", "5, 1000, 1", "20, 100, 0", "100000, 864000000, 1099511627776"})
  void aLeakHasNoMinimumSizeOrDuration(int ticks, long tick, long bytes) {
    Program program = run(ticks, tick, ticks * tick, (p, i) -> p.leak(bytes));
    assertThat(program.trend()).isEqualTo(Trend.GROWING);
    assertThat(program.rate()).isCloseTo(1e9 * bytes / tick, within(1e3 * bytes / tick));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 250, 500, 750})
  void aCacheThatHasFilledIsNotGrowing(int entries) {
    Program program = run((p, i) -> IntStream.range(i, entries).limit(1).forEach(e -> p.leak(64)));
    assertThat(program.trend()).isEqualTo(Trend.FILLED);
  }

  @Test
  void aCacheThatFillsEverMoreSlowlyIsNotGrowing() {
    Random random = new Random(1);
    Set<Integer> keys = new HashSet<>();
    Program program =
        run((p, i) -> random.ints(60, 0, 10_000).filter(keys::add).forEach(unused -> p.leak(100)));
    assertThat(program.trend()).isEqualTo(Trend.FILLED);
  }

  @Test
  void aLeakShowsBesideALargeFillAndTheFillIsNotInItsRate() {
    Program program = run((p, i) -> p.leak(i == 3 ? 1L << 30 : 7));
    assertThat(program.trend()).isEqualTo(Trend.GROWING);
    assertThat(program.rate()).isCloseTo(700, within(0.01));
  }

  @Test
  void aLeakThatBeginsLateOrComesInBurstsIsGrowing() {
    assertThat(run((p, i) -> IntStream.range(600, i).limit(1).forEach(e -> p.leak(1))).trend())
        .isEqualTo(Trend.GROWING);
    assertThat(run((p, i) -> IntStream.range(i % 200, 5).forEach(e -> p.leak(1))).trend())
        .isEqualTo(Trend.GROWING);
  }

  @Test
  void oneBufferThatIsReplacedByEverLargerOnesIsGrowing() {
    Program program =
        run(
            (p, i) -> {
              p.allocate(1000 + i);
              if (i > 0) {
                p.freeOldest();
              }
            });
    assertThat(program.trend()).isEqualTo(Trend.GROWING);
  }

  @Test
  void aBurstOfRequestsAtTheEndIsRecent() {
    assertThat(run((p, i) -> IntStream.range(980, i).forEach(e -> p.allocate(4096))).trend())
        .isEqualTo(Trend.RECENT);
  }

  @Test
  void growthThatEndedWithTheWorkLongAgoIsPaused() {
    assertThat(run(TICKS, TICK, 5 * TICKS * TICK, (p, i) -> p.leak(1)).trend())
        .isEqualTo(Trend.PAUSED);
    assertThat(run(100, 1000, 100_000_000, (p, i) -> p.leak(1)).trend()).isEqualTo(Trend.GROWING);
  }

  @Test
  void poolsAndRequestsOfRandomSizeAreNotGrowing() {
    assertThat(growingOfThousand(0)).isZero();
  }

  @Test
  void aLeakOfSingleBytesAmongThemIs() {
    assertThat(growingOfThousand(1)).isEqualTo(1000);
  }

  @Test
  void aLightRecordingIsJudgedByItsCheckpoints() {
    assertThat(light(10, 20).trend()).isEqualTo(Trend.GROWING);
    assertThat(light(10, 20, 30, 40, 50).rate()).isCloseTo(2048, within(0.01));
    assertThat(light(14, 22, 37, 36, 55, 61, 78, 83).trend()).isEqualTo(Trend.GROWING);
    assertThat(light(10, 10).trend()).isEqualTo(Trend.FILLED);
    assertThat(light(10, 20, 20, 20).trend()).isEqualTo(Trend.FILLED);
    assertThat(light(8, 5, 9, 6, 7, 8).trend()).isEqualTo(Trend.BOUNDED);
    assertThat(light(10).trend()).isEqualTo(Trend.UNDECIDED);
  }

  /**
   * Even seeds are pools that stay full, and odd ones requests of which a random number overlap.
   */
  private static long growingOfThousand(int leaksPerTick) {
    return IntStream.range(0, 1000)
        .mapToObj(
            seed -> {
              Random random = new Random(seed * 7919L);
              int bound = 1 + random.nextInt(40);
              return run(
                  (p, i) -> {
                    p.allocate(1 + random.nextInt(1 << 20));
                    while (p.held.size() > (seed % 2 == 0 ? bound : random.nextInt(bound + 1))) {
                      p.freeOldest();
                    }
                    IntStream.range(0, leaksPerTick).forEach(unused -> p.leak(1));
                  });
            })
        .filter(program -> program.trend() == Trend.GROWING)
        .count();
  }
}
