package io.memtrace.analyzer.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The result for one path, or for one stack frame that continues a path. */
public final class PathFigures {
  private final ScopePath node;
  private final int index;
  private final @Nullable PathFigures parent;
  private final List<PathFigures> children = new ArrayList<>();
  private final long calls;
  private final OptionalLong duration;
  private final Map<String, MeasuredValues> spaces;
  private final Copies copies;
  private final ReadingValues readings;

  PathFigures(
      ScopePath node,
      int index,
      @Nullable PathFigures parent,
      Map<String, MeasuredValues> spaces,
      Copies copies) {
    this.node = node;
    this.index = index;
    this.parent = parent;
    this.calls = node.calls;
    this.duration = node.timed ? OptionalLong.of(node.durationNanos) : OptionalLong.empty();
    this.readings = node.readings == null ? ReadingValues.NONE : node.readings;
    this.spaces = spaces;
    this.copies = copies;
    if (parent != null) {
      parent.children.add(this);
    }
  }

  /** The path as a {@link Listener} knows it. */
  public ScopePath node() {
    return node;
  }

  /** Its place in {@link ProcessFigures#paths}. */
  public int index() {
    return index;
  }

  public String label() {
    return node.label();
  }

  public @Nullable PathFigures parent() {
    return parent;
  }

  public List<PathFigures> children() {
    return Collections.unmodifiableList(children);
  }

  /** The blocks that began during the recording. */
  public long calls() {
    return calls;
  }

  /** The recorded time of all its blocks, in nanoseconds. */
  public OptionalLong duration() {
    return duration;
  }

  /** By the space's name. A space with nothing to report is left out. */
  public Map<String, MeasuredValues> spaces() {
    return spaces;
  }

  /** Its figures in a space, which are {@link MeasuredValues#NONE} if it has none there. */
  public MeasuredValues in(String space) {
    return spaces.getOrDefault(space, MeasuredValues.NONE);
  }

  /** Its share of a figure that adds up, without the paths and frames below it. */
  public long own(String space, Figure figure) {
    return in(space).get(figure) - children.stream().mapToLong(c -> c.in(space).get(figure)).sum();
  }

  /** A reading, if no call lacks it. */
  public OptionalLong ofEveryCall(Reading reading) {
    return readings.has(reading) && readings.callsWith(reading) >= calls
        ? OptionalLong.of(readings.get(reading))
        : OptionalLong.empty();
  }

  public Copies copies() {
    return copies;
  }

  public ReadingValues readings() {
    return readings;
  }
}
