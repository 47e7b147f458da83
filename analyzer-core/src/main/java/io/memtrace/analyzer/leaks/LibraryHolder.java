package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.model.Libraries;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What one native library still holds in a space. These are the same bytes that the paths hold.
 *
 * @param change how far that is above what it held at the start; absent if that is unknown
 */
public record LibraryHolder(
    Libraries.Library library,
    String space,
    OptionalLong change,
    Trend trend,
    OptionalDouble bytesPerSecond) {
  public boolean growing() {
    return trend == Trend.GROWING;
  }
}
