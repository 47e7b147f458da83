package io.memtrace.analyzer.top;

import io.memtrace.analyzer.attach.AgentStatus.Holder;
import java.util.List;
import java.util.OptionalLong;

/**
 * A reading, with how things have grown.
 *
 * @param nanos the time since the first reading, which each {@code growth} covers
 * @param rows largest first
 */
record Board(Reading reading, long nanos, long residentGrowth, List<Row> rows) {
  /** A change is absent where the earlier reading may have left the holder out. */
  record Row(Holder holder, OptionalLong growth, OptionalLong perSecond) {}
}
