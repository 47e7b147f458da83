package io.memtrace.analyzer.recording;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toUnmodifiableSet;

import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Struct;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts the Name events of one ledger, in any order and on any thread. Each checkpoint repeats
 * every name, so where two differ, the rarer one is the damaged one. Of two that are equally rare,
 * the earlier one wins.
 */
final class NameSightings {
  /** A path's name or, for path 0, a space's. */
  private record Name(int path, int space, int parent, String label) {}

  private record Limit(int path, String code) {}

  /** How often a name was seen, and where first. */
  private record Seen(int count, IndexedChunk indexed, int offset) {
    static final Comparator<Seen> EARLIEST =
        Comparator.<Seen>comparingLong(seen -> seen.indexed.startNanos())
            .thenComparingInt(Seen::offset);

    Seen and(Seen other) {
      Seen first = EARLIEST.compare(this, other) <= 0 ? this : other;
      return new Seen(count + other.count, first.indexed, first.offset);
    }
  }

  private final Map<Name, Seen> names = new ConcurrentHashMap<>();
  private final Set<Limit> limits = ConcurrentHashMap.newKeySet();

  void add(Struct event, IndexedChunk indexed, int offset) {
    String text = event.text("text");
    int serial = text == null ? -1 : text.lastIndexOf(" #");
    if (text == null || serial < 0) {
      return;
    }
    int path = (int) event.number("path");
    int space = path == 0 ? (int) event.number("space") : 0;
    int parent = path == 0 ? 0 : (int) event.number("parent");
    if (path == 0 || (parent >= 0 && parent < path)) {
      Name name = new Name(path, space, parent, text.substring(0, serial));
      names.merge(name, new Seen(1, indexed, offset), Seen::and);
    }
    String limit = event.text("limit");
    if (limit != null) {
      limits.add(new Limit(path, limit));
    }
  }

  void addAll(NameSightings other) {
    other.names.forEach((name, seen) -> names.merge(name, seen, Seen::and));
    limits.addAll(other.limits);
  }

  /** Gives each id one name, and marks the chunks that have another as damaged. */
  Names resolve() {
    Map<Integer, Set<String>> limitsByPath =
        limits.stream().collect(groupingBy(Limit::path, mapping(Limit::code, toUnmodifiableSet())));
    Map<Integer, Names.PathName> paths = new HashMap<>();
    Map<Integer, SpaceInfo> spaces = new HashMap<>();
    List<Map.Entry<Name, Seen>> all = new ArrayList<>(names.entrySet());
    all.sort(
        Map.Entry.comparingByValue(
            Comparator.<Seen>comparingInt(seen -> -seen.count).thenComparing(Seen.EARLIEST)));
    for (Map.Entry<Name, Seen> entry : all) {
      Name name = entry.getKey();
      Set<String> own = limitsByPath.getOrDefault(name.path, Set.of());
      Object better =
          name.path == 0
              ? spaces.putIfAbsent(name.space, SpaceInfo.inferred(name.label))
              : paths.putIfAbsent(name.path, new Names.PathName(name.parent, name.label, own));
      if (better != null) {
        Seen seen = entry.getValue();
        seen.indexed.damaged(
            seen.offset, new FormatException("a name differs from another for the same id"));
      }
    }
    return new Names(paths, spaces, limits.stream().map(Limit::code).distinct().sorted().toList());
  }
}
