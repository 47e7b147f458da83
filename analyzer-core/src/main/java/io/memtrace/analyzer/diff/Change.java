package io.memtrace.analyzer.diff;

import io.memtrace.analyzer.model.ScopePath;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one path, or the whole process, differs. It has only the values that changed.
 *
 * @param path null for the whole process
 * @param own the values that belong to no space: calls and readings
 * @param spaces by the space's name, and then the figure's
 * @param copies by direction, and then "calls" or "bytes"
 * @param estimated whether it is a stack frame that rests on sampling on either side
 */
public record Change(
    @Nullable ScopePath path,
    Status status,
    Map<String, Values> own,
    Map<String, Map<String, Values>> spaces,
    Map<String, Map<String, Values>> copies,
    boolean estimated) {

  public enum Status {
    ADDED,
    REMOVED,
    CHANGED
  }

  public record Values(long before, long after, boolean isSize) {
    public long change() {
      return after - before;
    }

    Values plus(Values other) {
      return new Values(before + other.before, after + other.after, isSize);
    }
  }

  public boolean isEmpty() {
    return status == Status.CHANGED && own.isEmpty() && spaces.isEmpty() && copies.isEmpty();
  }

  /** The largest change, up or down, among its sizes or among its counts. */
  long largest(boolean sizes) {
    return Stream.of(List.of(own), spaces.values(), copies.values())
        .flatMap(Collection::stream)
        .flatMap(group -> group.values().stream())
        .filter(values -> values.isSize == sizes)
        .mapToLong(values -> Math.abs(values.change()))
        .max()
        .orElse(0);
  }
}
