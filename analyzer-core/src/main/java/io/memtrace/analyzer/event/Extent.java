package io.memtrace.analyzer.event;

import io.memtrace.analyzer.model.TimeRange;
import java.util.List;
import java.util.OptionalLong;

/**
 * Whose events a source has, which time they cover, and how they begin and end.
 *
 * @param pid absent if no checkpoint survived
 * @param opensWithCheckpoint whether a whole checkpoint comes first, to tell what was held then
 * @param fromStart whether the ledger was empty at that checkpoint
 * @param lacksClosing whether it ended in good order, and yet without its closing checkpoint
 * @param unrecorded the times within its span that no chunk covers
 * @param lastFlush when the JVM last wrote to disk, if the last chunk is unfinished
 * @param unfinished the names of the files that hold an unfinished chunk
 */
public record Extent(
    OptionalLong pid,
    TimeRange span,
    boolean opensWithCheckpoint,
    boolean fromStart,
    boolean lacksClosing,
    List<TimeRange> unrecorded,
    OptionalLong lastFlush,
    List<String> unfinished) {}
