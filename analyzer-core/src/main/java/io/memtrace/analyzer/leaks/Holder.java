package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.model.ScopePath;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What one path, or one call stack below it, still holds in a space, without what lies below.
 *
 * @param change how far {@code live} is above what it held at the start; absent if that is unknown
 * @param age of its oldest live allocation; null if the recording cannot tell
 * @param bytesPerSecond absent unless it is growing, was until it paused, or may be
 * @param library the native library that must hold most of it, if the totals prove that of any
 * @param mostResident for mappings, a bound on how much of it is resident
 */
public record Holder(
    ScopePath path,
    String space,
    long live,
    long count,
    OptionalLong change,
    @Nullable Age age,
    Trend trend,
    OptionalDouble bytesPerSecond,
    @Nullable String library,
    OptionalLong mostResident) {

  /** An age at the end of the window, or a lower bound for it. */
  public record Age(long nanos, boolean atLeast) {}

  public boolean growing() {
    return trend == Trend.GROWING;
  }
}
