package io.memtrace.analyzer.leaks;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The growth rule, for one floor. It compares shares of the recording, never sizes or seconds. */
final class GrowthRule {
  static final int PARTS = 16;
  private static final int RISES_NEEDED = 3;
  private static final int LONGEST_QUIET = PARTS / 3;
  private static final int SLOWEST_FRACTION = 4;

  private final Floor floor;
  private final BusyClock clock;

  /** A rise after this may yet be given back, as earlier ones were. */
  private final long settled;

  private final List<Floor.Step> steps;
  private final BitSet rose = new BitSet();

  GrowthRule(Floor floor, BusyClock clock) {
    this.floor = floor;
    this.clock = clock;
    this.settled = clock.busy() - 2 * floor.longestLoan;
    this.steps = floor.stepsUntil(settled);
    steps.forEach(step -> rose.set(partOf(step)));
  }

  boolean isSteady() {
    return isRepeated() && lasts() && goesOn() && keepsItsPace();
  }

  /** When it last rose, of a rise that {@link #isSteady}. */
  long lastTime() {
    List<Floor.Step> all = floor.stepsUntil(clock.busy());
    return all.get(all.size() - 1).time();
  }

  /** Measured from the top of the first part in which it rose, which may hold a one-off fill. */
  double perSecond() {
    if (rose.cardinality() < 2) {
      return 0;
    }
    long inFirstPart = steps.stream().filter(step -> partOf(step) == rose.nextSetBit(0)).count();
    Floor.Step first = steps.get((int) inFirstPart - 1);
    Floor.Step last = steps.get(steps.size() - 1);
    return 1e9 * (last.level() - first.level()) / Math.max(1, last.time() - first.time());
  }

  /**
   * The floor of a level that only wanders rises by chance now and then. But such a level keeps its
   * gains for long before it gives them back, and falls further than its floor has risen.
   */
  private boolean lasts() {
    boolean clearsItsFalls =
        floor.levelAt(settled) - floor.levelAt(settled / 3) > floor.deepestFall;
    return floor.longestLoan <= clock.busy() / (clearsItsFalls ? 4 : 12);
  }

  /** It rose in several parts, over more than a quarter of the time. */
  private boolean isRepeated() {
    if (rose.cardinality() < 2 || rose.cardinality() < Math.min(RISES_NEEDED, clock.stretches())) {
      return false;
    }
    // What a checkpoint shows may have happened at any time since the one before.
    int before = clock.visibleParts(settled, PARTS).previousSetBit(rose.nextSetBit(0) - 1);
    return rose.length() - 1 - before > PARTS / 4;
  }

  /** It has been quiet for no longer than twice its usual pause. */
  private boolean goesOn() {
    int[] parts = rose.stream().toArray();
    int[] pauses = IntStream.range(1, parts.length).map(i -> parts[i] - parts[i - 1]).toArray();
    Arrays.sort(pauses);
    int quiet = clock.visibleParts(settled, PARTS).length() - rose.length();
    return quiet <= Math.min(LONGEST_QUIET, 2 * pauses[pauses.length / 2]);
  }

  /** A cache that is nearly full still rises, but ever more slowly. */
  private boolean keepsItsPace() {
    long middleThird = floor.levelAt(settled / 3 * 2) - floor.levelAt(settled / 3);
    long lastThird = floor.levelAt(settled) - floor.levelAt(settled / 3 * 2);
    return lastThird >= middleThird / SLOWEST_FRACTION;
  }

  private int partOf(Floor.Step step) {
    return BusyClock.partOf(step.busy(), settled, PARTS);
  }
}
