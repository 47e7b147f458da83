package io.memtrace.analyzer.why;

import io.memtrace.analyzer.leaks.Movement;
import io.memtrace.analyzer.leaks.Trend;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * How large a finding is, and how it has moved.
 *
 * @param grew the change over the window, which may be less than zero
 * @param bytesPerSecond absent unless it rises steadily
 * @param residentAtMost present only where much of {@code now} is known not to be resident
 */
public record Size(
    long grew,
    long now,
    Basis basis,
    Trend trend,
    OptionalDouble bytesPerSecond,
    OptionalLong residentAtMost) {
  public Size(long grew, long now, Basis basis, Movement movement) {
    this(grew, now, basis, movement.trend(), movement.bytesPerSecond(), OptionalLong.empty());
  }

  /** The same with a bound on its resident part, if that is low enough to be worth saying. */
  public Size withResidentAtMost(long bytes) {
    return bytes < now / 4 * 3
        ? new Size(grew, now, basis, trend, bytesPerSecond, OptionalLong.of(bytes))
        : this;
  }
}
