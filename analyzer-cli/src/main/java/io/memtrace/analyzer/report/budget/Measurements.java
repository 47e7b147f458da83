package io.memtrace.analyzer.report.budget;

import io.memtrace.analyzer.analysis.Block;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.HeldBytes;
import io.memtrace.analyzer.analysis.Listener;
import io.memtrace.analyzer.analysis.LiveSpace;
import io.memtrace.analyzer.analysis.MeasuredValues;
import io.memtrace.analyzer.analysis.PathFigures;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.ScopePath;
import io.memtrace.analyzer.analysis.SpaceFigures;
import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.Gauge;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The value of any measure in one process. The reports leave out a space that a path never used;
 * here its figures are zero if they are known to be, and absent if they were not measured.
 */
final class Measurements implements Listener {
  private final Map<String, LiveSpace> spaces = new HashMap<>();

  /** By path and space, the most that one call retained. Each path with a call has an entry. */
  private final Map<ScopePath, Map<String, Long>> retained = new HashMap<>();

  @Override
  public void started(long time, List<HeldBytes> held) {
    held.forEach(holding -> spaces.put(holding.space().name(), holding.space()));
  }

  @Override
  public void allocated(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    spaces.putIfAbsent(space.name(), space);
  }

  @Override
  public void blockEnded(Block block) {
    if (block.began()) {
      Map<String, Long> most = retained.computeIfAbsent(block.path(), unused -> new HashMap<>());
      block
          .spaces()
          .forEach((space, figures) -> most.merge(space, figures.get(Figure.RETAINED), Math::max));
    }
  }

  /** {@code path} is null for the whole process. {@code space} matters to a figure only. */
  OptionalLong of(
      Measure measure, ProcessFigures process, @Nullable PathFigures path, String space) {
    if (measure instanceof Measure.OfSpace ofSpace) {
      return figure(ofSpace.figure(), process, path, space);
    }
    if (measure instanceof Measure.OfCopies copies) {
      return OptionalLong.of(copies.of(path == null ? process.copies() : path.copies()));
    }
    if (measure instanceof Measure.OfReading reading) {
      return path == null ? peakResident(process) : path.ofEveryCall(reading.reading());
    }
    return path == null ? OptionalLong.empty() : OptionalLong.of(path.calls());
  }

  private OptionalLong figure(
      Figure figure, ProcessFigures process, @Nullable PathFigures path, String space) {
    MeasuredValues total =
        process.space(space).map(SpaceFigures::figures).orElse(MeasuredValues.NONE);
    if (path != null && new Measure.OfSpace(figure).needsBlocks()) {
      Map<String, Long> byCall = retained.get(path.node());
      LiveSpace used = spaces.get(space);
      return byCall == null || process.light()
          ? OptionalLong.empty()
          : OptionalLong.of(
              switch (figure) {
                case RETAINED -> byCall.getOrDefault(space, 0L);
                case HWM -> used == null ? 0 : path.node().highWater(used);
                default -> path.in(space).get(figure);
              });
    }
    boolean isPeak = figure == Figure.PEAK || figure == Figure.AT_PEAK;
    boolean known = isPeak ? !process.light() : total.has(figure) || total == MeasuredValues.NONE;
    return known
        ? OptionalLong.of((path == null ? total : path.in(space)).get(figure))
        : OptionalLong.empty();
  }

  /** The peak never falls, so the first reading from the window's end on cannot be too low. */
  private static OptionalLong peakResident(ProcessFigures process) {
    long[] lastAndNext = {-1, Long.MAX_VALUE};
    process
        .source()
        .gauges(
            gauge -> {
              if (gauge.kind() == Gauge.Kind.PEAK_RESIDENT) {
                lastAndNext[0] = Math.max(lastAndNext[0], gauge.bytes());
                if (gauge.time() >= process.span().to()) {
                  lastAndNext[1] = Math.min(lastAndNext[1], gauge.bytes());
                }
              }
            });
    long peak = Math.min(lastAndNext[0], lastAndNext[1]);
    return peak < 0 ? OptionalLong.empty() : OptionalLong.of(peak);
  }
}
