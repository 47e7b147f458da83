package io.memtrace.analyzer.analysis;

/** Calls and bytes of copies, by direction. */
public final class Copies {
  static final Copies NONE = new Copies();

  private final long[] totals = new long[2 * Direction.values().length];

  Copies() {}

  public long calls(Direction direction) {
    return totals[2 * direction.ordinal()];
  }

  public long bytes(Direction direction) {
    return totals[2 * direction.ordinal() + 1];
  }

  /** The bytes of all directions. */
  public long bytes() {
    long sum = 0;
    for (Direction direction : Direction.values()) {
      sum += bytes(direction);
    }
    return sum;
  }

  void add(Direction direction, long calls, long bytes) {
    totals[2 * direction.ordinal()] += calls;
    totals[2 * direction.ordinal() + 1] += bytes;
  }

  void add(Copies other) {
    for (int i = 0; i < totals.length; i++) {
      totals[i] += other.totals[i];
    }
  }
}
