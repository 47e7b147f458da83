package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Struct;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Counts the Name events of one ledger, in any order and on any thread. Each checkpoint repeats
 * every name, so where two differ, the rarer one is the damaged one. Of two that are equally rare,
 * the earlier one wins.
 */
final class NameSightings {
  /** How often a name was seen, and where first. A path's id is positive, and a space's negated. */
  private record Seen(int id, int parent, String label, int count, IndexedChunk chunk, int offset) {
    int compareByPlace(Seen other) {
      int byChunk = Long.compare(chunk.startNanos(), other.chunk.startNanos());
      return byChunk != 0 ? byChunk : Integer.compare(offset, other.offset);
    }
  }

  /** Two show the damage. A bound keeps a file with millions from taking quadratic time. */
  private static final int MOST_VARIANTS = 64;

  /** By id. Without damage, each list has one entry. */
  private final Map<Integer, List<Seen>> names = new HashMap<>();

  private final Map<Integer, Set<String>> limits = new HashMap<>();

  void add(Struct event, IndexedChunk chunk, int offset) {
    String text = event.text("text");
    int serial = text == null ? -1 : text.lastIndexOf(" #");
    int path = (int) event.number("path");
    int parent = (int) event.number("parent");
    if (text != null && serial >= 0 && (path == 0 || (parent >= 0 && parent < path))) {
      int id = path != 0 ? path : -Math.max(0, (int) event.number("space"));
      add(new Seen(id, path == 0 ? 0 : parent, text.substring(0, serial), 1, chunk, offset));
      String limit = event.text("limit");
      if (limit != null) {
        addLimit(path, limit);
      }
    }
  }

  void addAll(NameSightings other) {
    other.names.values().forEach(variants -> variants.forEach(this::add));
    other.limits.forEach((path, codes) -> codes.forEach(code -> addLimit(path, code)));
  }

  /** Gives each id one name, and marks the chunks that have another as damaged. */
  Names resolve() {
    Map<Integer, Names.PathName> paths = new HashMap<>();
    Map<Integer, SpaceInfo> spaces = new HashMap<>();
    List<Seen> all = new ArrayList<>();
    names.values().forEach(all::addAll);
    all.sort(
        (one, other) ->
            one.count != other.count ? other.count - one.count : one.compareByPlace(other));
    for (Seen seen : all) {
      Set<String> own = Set.copyOf(limits.getOrDefault(seen.id, Set.of()));
      Object better =
          seen.id > 0
              ? paths.putIfAbsent(seen.id, new Names.PathName(seen.parent, seen.label, own))
              : spaces.putIfAbsent(-seen.id, SpaceInfo.inferred(seen.label));
      if (better != null) {
        seen.chunk.damaged(
            seen.offset, new FormatException("a name differs from another for the same id"));
      }
    }
    Set<String> reached = new TreeSet<>();
    limits.values().forEach(reached::addAll);
    return new Names(paths, spaces, List.copyOf(reached));
  }

  private synchronized void add(Seen seen) {
    List<Seen> variants = names.computeIfAbsent(seen.id, unused -> new ArrayList<>(1));
    for (int i = 0; i < variants.size(); i++) {
      Seen known = variants.get(i);
      if (known.parent == seen.parent && known.label.equals(seen.label)) {
        Seen first = known.compareByPlace(seen) <= 0 ? known : seen;
        int count = known.count + seen.count;
        variants.set(
            i, new Seen(known.id, known.parent, known.label, count, first.chunk, first.offset));
        return;
      }
    }
    if (variants.size() < MOST_VARIANTS) {
      variants.add(seen);
    }
  }

  private synchronized void addLimit(int path, String code) {
    limits.computeIfAbsent(path, unused -> new HashSet<>()).add(code);
  }
}
