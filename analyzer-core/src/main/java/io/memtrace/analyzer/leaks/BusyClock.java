package io.memtrace.analyzer.leaks;

import com.carrotsearch.hppc.LongArrayList;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Time as the growth rule counts it. It starts at the first call and stops at the last, and a long
 * pause between two counts as a short one: a process that does nothing neither leaks nor proves
 * that it does not. A light recording does not show pauses, so there it is plain time.
 */
final class BusyClock {
  private static final int PAUSES_PER_WINDOW = 256;

  /** Totals-only spaces that keep changing have a checkpoint each second. */
  private static final long UNBROKEN_NANOS = 1_500_000_000;

  final TimeRange window;
  private final long longestPause;
  private final LongArrayList checkpoints = new LongArrayList();
  private long time;
  private long busy;
  private boolean sawCall;
  private boolean callSinceCheckpoint;

  BusyClock(TimeRange window) {
    this.window = window;
    longestPause = Math.max(1, window.nanos() / PAUSES_PER_WINDOW);
    time = window.from();
  }

  /** The program called the library. */
  void call(long now) {
    advance(now, sawCall ? longestPause : 0);
    sawCall = true;
    callSinceCheckpoint = true;
  }

  /** A checkpoint shows calls in totals-only spaces. They may have gone on since the one before. */
  void calls(long now) {
    if (sawCall && now - time <= UNBROKEN_NANOS) {
      advance(now, UNBROKEN_NANOS);
    }
    call(now);
  }

  /** A balance changed, so the program was busy although no call shows it. */
  void correction(long now) {
    advance(now, Long.MAX_VALUE);
  }

  void checkpoint(long now) {
    if (!callSinceCheckpoint) {
      advance(now, sawCall ? longestPause : Long.MAX_VALUE);
      checkpoints.add(busy);
    }
    callSinceCheckpoint = false;
  }

  /** Whether there was neither a call nor a checkpoint. */
  boolean sawNothing() {
    return !sawCall && checkpoints.isEmpty();
  }

  /** Busy nanoseconds so far. */
  long busy() {
    return busy;
  }

  /** The time of day that goes with {@link #busy}. */
  long time() {
    return time;
  }

  /** Of so many equal parts of the busy time up to {@code end}, those whose changes can be seen. */
  BitSet visibleParts(long end, int parts) {
    BitSet visible = new BitSet();
    visible.set(0, parts, sawCall);
    for (int i = 0; i < checkpoints.size() && checkpoints.get(i) <= end; i++) {
      visible.set(partOf(checkpoints.get(i), end, parts));
    }
    return visible;
  }

  /**
   * How many stretches of a light recording can be compared; with calls, any number can. A short
   * one says little, like that between the checkpoints on the two sides of a chunk's end.
   */
  long stretches() {
    if (sawCall) {
      return Long.MAX_VALUE;
    }
    long[] lengths = new long[checkpoints.size()];
    Arrays.setAll(lengths, i -> checkpoints.get(i) - (i == 0 ? 0 : checkpoints.get(i - 1)));
    long longest = Arrays.stream(lengths).max().orElse(0);
    return Arrays.stream(lengths).filter(length -> length > longest / 3).count();
  }

  static int partOf(long busy, long end, int parts) {
    return (int) Math.min(parts - 1, (double) busy / Math.max(1, end) * parts);
  }

  private void advance(long now, long most) {
    busy += Math.min(most, Math.max(0, now - time));
    time = Math.max(time, now);
  }
}
