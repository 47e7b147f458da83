package io.memtrace.analyzer.report.budget;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.analysis.Copies;
import io.memtrace.analyzer.analysis.Direction;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Something that a budget can limit. */
sealed interface Measure {
  /** Its name in a budget. */
  String key();

  boolean isSize();

  /** Whether only blocks have it, and so neither the process nor work outside any scope. */
  boolean needsBlocks();

  default boolean mayBeNegative() {
    return false;
  }

  /** A figure of each space. */
  record OfSpace(Figure figure) implements Measure {
    @Override
    public String key() {
      return figure.key();
    }

    @Override
    public boolean isSize() {
      return figure.isSize();
    }

    @Override
    public boolean needsBlocks() {
      return figure == Figure.RETAINED || figure == Figure.BLOCK_PEAK || figure == Figure.HWM;
    }

    @Override
    public boolean mayBeNegative() {
      return figure == Figure.DELTA;
    }
  }

  record OfReading(Reading reading) implements Measure {
    @Override
    public String key() {
      return reading.key();
    }

    @Override
    public boolean isSize() {
      return true;
    }

    @Override
    public boolean needsBlocks() {
      return true;
    }

    @Override
    public boolean mayBeNegative() {
      return reading == Reading.GPU_DELTA;
    }
  }

  /** A total of copies, in one direction or in all. */
  record OfCopies(String key, List<Direction> directions, boolean isSize) implements Measure {
    @Override
    public boolean needsBlocks() {
      return false;
    }

    long of(Copies copies) {
      return directions.stream().mapToLong(d -> isSize ? copies.bytes(d) : copies.calls(d)).sum();
    }
  }

  record Calls(String key, boolean isSize, boolean needsBlocks) implements Measure {}

  /** Finds one by its name, in any letter case. */
  static Measure named(String name) {
    List<Measure> all = new ArrayList<>();
    Stream.of(Figure.values()).map(OfSpace::new).forEach(all::add);
    all.add(new Calls("calls", false, true));
    Stream.of(Reading.values()).map(OfReading::new).forEach(all::add);
    all.add(new OfCopies("copied", List.of(Direction.values()), true));
    String choices = all.stream().map(Measure::key).collect(Collectors.joining(", "));
    for (Direction direction : Direction.values()) {
      all.add(new OfCopies(direction.key() + ".bytes", List.of(direction), true));
      all.add(new OfCopies(direction.key() + ".calls", List.of(direction), false));
    }
    return all.stream()
        .filter(measure -> measure.key().equalsIgnoreCase(name.strip().replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no figure '%s'. Choose from %s, or a direction with .bytes or .calls, as in host_to_device.bytes"
                        .formatted(name, choices)));
  }
}
