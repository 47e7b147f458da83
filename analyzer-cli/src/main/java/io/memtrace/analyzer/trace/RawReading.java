package io.memtrace.analyzer.trace;

/** What the probes may give at the two ends of a block, in the order of their bits in an event. */
public enum RawReading {
  PEAK_RESIDENT_BEFORE,
  PEAK_RESIDENT_AFTER,
  DEVICE_USED_BEFORE,
  DEVICE_USED_AFTER,
  HEAP_ALLOCATED;

  private final Field field = Field.valueOf(name());

  /** Its bytes at a scope's end, or a negative number if it was not read. */
  public long at(Event end) {
    return (end.get(Field.READINGS) >> ordinal() & 1) != 0 ? end.get(field) : -1;
  }
}
