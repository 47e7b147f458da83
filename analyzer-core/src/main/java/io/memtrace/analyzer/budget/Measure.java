package io.memtrace.analyzer.budget;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that a budget can limit: a figure, a reading, a total of copies, or else the calls.
 *
 * @param key its name in a budget
 */
public record Measure(
    String key,
    @Nullable Figure figure,
    @Nullable Reading reading,
    List<Direction> directions,
    boolean isSize) {
  /** Finds one by its name, in any letter case. */
  static Measure named(String name) {
    List<Measure> all = new ArrayList<>();
    Figure.ALL.forEach(f -> all.add(new Measure(f.toString(), f, null, List.of(), f.isSize())));
    all.add(new Measure("calls", null, null, List.of(), false));
    Reading.ALL.forEach(r -> all.add(new Measure(r.toString(), null, r, List.of(), true)));
    all.add(new Measure("copied", null, null, Direction.ALL, true));
    String choices = all.stream().map(Measure::key).collect(Collectors.joining(", "));
    for (Direction way : Direction.ALL) {
      all.add(new Measure(way + ".bytes", null, null, List.of(way), true));
      all.add(new Measure(way + ".calls", null, null, List.of(way), false));
    }
    for (Measure measure : all) {
      if (measure.key.equalsIgnoreCase(name.strip().replace('-', '_'))) {
        return measure;
      }
    }
    throw new UsageException(
        "there is no figure '%s'. Choose from %s, or a direction with .bytes or .calls, as in host_to_device.bytes"
            .formatted(name, choices));
  }

  public boolean isPerSpace() {
    return figure != null;
  }

  /** Whether only blocks have it, and so work outside any scope does not. */
  boolean needsBlocks() {
    return figure != null ? figure.is(Figure.Trait.NEEDS_BLOCKS) : directions.isEmpty();
  }

  boolean isOfProcess() {
    return figure != null
        ? !figure.is(Figure.Trait.PATHS_ONLY)
        : !needsBlocks() || reading == Reading.CPU_HWM;
  }

  boolean mayBeNegative() {
    return figure == Figure.DELTA || reading == Reading.GPU_DELTA;
  }

  /** So that one limit serves all spaces, those with exact peaks are held to them. */
  private static Figure withEvents(Figure figure) {
    return switch (figure) {
      case HIGHEST -> Figure.PEAK;
      case AT_HIGHEST -> Figure.AT_PEAK;
      default -> figure;
    };
  }

  /** {@code path} is null for the whole process. {@code space} matters to a figure only. */
  OptionalLong of(ProcessFigures process, @Nullable PathFigures path, String space) {
    if (figure != null) {
      boolean totalsOnly = process.fidelity().totalsOnly().contains(space);
      return process.figure(path, space, totalsOnly ? figure : withEvents(figure));
    }
    if (reading != null) {
      return path == null ? process.footprint().peakResidentBound() : path.ofEveryCall(reading);
    }
    if (directions.isEmpty()) {
      return path == null ? OptionalLong.empty() : OptionalLong.of(path.calls());
    }
    Copies copies = path == null ? process.copies() : path.copies();
    return OptionalLong.of(
        directions.stream().mapToLong((isSize ? copies.bytes() : copies.calls())::orZero).sum());
  }
}
