package io.memtrace.analyzer.analysis;

/** The figures of one space. One that was not measured is absent. */
public final class MeasuredValues {
  private static final int COUNT = Figure.values().length;

  public static final MeasuredValues NONE = new MeasuredValues();

  private final long[] values = new long[COUNT];
  private int present;

  MeasuredValues() {}

  public boolean has(Figure figure) {
    return (present >> figure.ordinal() & 1) != 0;
  }

  /** Its value, or 0 if it is absent. */
  public long get(Figure figure) {
    return values[figure.ordinal()];
  }

  MeasuredValues set(Figure figure, long value) {
    values[figure.ordinal()] = value;
    present |= 1 << figure.ordinal();
    return this;
  }

  MeasuredValues setTraffic(long allocations, long allocated, long frees, long freed) {
    set(Figure.ALLOCATIONS, allocations).set(Figure.ALLOCATED, allocated);
    return set(Figure.FREES, frees).set(Figure.FREED, freed).set(Figure.DELTA, allocated - freed);
  }

  boolean isAllZero() {
    for (long value : values) {
      if (value != 0) {
        return false;
      }
    }
    return true;
  }
}
