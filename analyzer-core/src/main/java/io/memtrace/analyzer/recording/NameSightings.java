package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Struct;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.words.Text;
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
  private enum Kind {
    PATH,
    LIBRARY,
    FRAME,
    STACK,
    SPACE;

    /** The field of the event that has the id. */
    final String field = Text.key(this);
  }

  /** It is no key of a map, since the first use of a record's own methods slows a start. */
  private record Name(Kind kind, int id, int parent, String label, boolean totalsOnly) {
    long key() {
      return (long) id << Byte.SIZE | kind.ordinal();
    }

    boolean agreesWith(Name other) {
      return parent == other.parent && label.equals(other.label) && totalsOnly == other.totalsOnly;
    }
  }

  /** How often a name was seen, and where first. */
  private record Seen(Name name, int count, IndexedChunk chunk, int offset) {
    int compareByPlace(Seen other) {
      int byChunk = Long.compare(chunk.startNanos(), other.chunk.startNanos());
      return byChunk != 0 ? byChunk : Integer.compare(offset, other.offset);
    }
  }

  /** Two show the damage. A bound keeps a file with millions from taking quadratic time. */
  private static final int MOST_VARIANTS = 64;

  /** By key. Without damage, each list has one entry. */
  private final Map<Long, List<Seen>> names = new HashMap<>();

  private final Map<Integer, Set<String>> limits = new HashMap<>();

  void add(Struct event, IndexedChunk chunk, int offset) {
    String label = SerialText.of(event, "text");
    int path = (int) event.number("path");
    int parent = (int) event.number("parent");
    if (label != null && (path == 0 || (parent >= 0 && parent < path))) {
      Kind kind = kindOf(event);
      int id = (int) event.number(kind.field);
      Name name = new Name(kind, id, path == 0 ? 0 : parent, label, event.flag("totalsOnly"));
      add(new Seen(name, 1, chunk, offset));
      String limit = event.text("limit");
      if (limit != null) {
        addLimit(path, limit);
      }
    }
  }

  private static Kind kindOf(Struct event) {
    for (Kind kind : Kind.values()) {
      if (event.number(kind.field) != 0) {
        return kind;
      }
    }
    return Kind.SPACE;
  }

  void addAll(NameSightings other) {
    other.names.values().forEach(variants -> variants.forEach(this::add));
    other.limits.forEach((path, codes) -> codes.forEach(code -> addLimit(path, code)));
  }

  /** Gives each id one name, and marks the chunks that have another as damaged. */
  Names resolve() {
    Map<Integer, Names.PathName> paths = new HashMap<>();
    Map<Integer, SpaceInfo> spaces = new HashMap<>();
    Map<Integer, String> libraries = new HashMap<>();
    Map<Integer, String> frames = new HashMap<>();
    Map<Integer, String> stacks = new HashMap<>();
    List<Seen> all = new ArrayList<>();
    names.values().forEach(all::addAll);
    all.sort(
        (one, other) ->
            one.count != other.count ? other.count - one.count : one.compareByPlace(other));
    for (Seen seen : all) {
      int id = seen.name.id;
      Name name = seen.name;
      Set<String> own = Set.copyOf(limits.getOrDefault(id, Set.of()));
      Object better =
          switch (name.kind) {
            case PATH -> paths.putIfAbsent(id, new Names.PathName(name.parent, name.label, own));
            case SPACE ->
                spaces.putIfAbsent(
                    id,
                    name.totalsOnly
                        ? SpaceInfo.ofTotals(name.label)
                        : SpaceInfo.inferred(name.label));
            case LIBRARY -> libraries.putIfAbsent(id, name.label);
            case FRAME -> frames.putIfAbsent(id, name.label);
            case STACK -> stacks.putIfAbsent(id, name.label);
          };
      if (better != null) {
        seen.chunk.damaged(
            seen.offset, new FormatException("a name differs from another for the same id"));
      }
    }
    Set<String> reached = new TreeSet<>();
    limits.values().forEach(reached::addAll);
    return new Names(
        paths, spaces, libraries, LedgerStacks.resolve(stacks, frames), List.copyOf(reached));
  }

  private synchronized void add(Seen seen) {
    List<Seen> variants = names.computeIfAbsent(seen.name.key(), unused -> new ArrayList<>(1));
    for (int i = 0; i < variants.size(); i++) {
      Seen known = variants.get(i);
      if (known.name.agreesWith(seen.name)) {
        Seen first = known.compareByPlace(seen) <= 0 ? known : seen;
        int count = known.count + seen.count;
        variants.set(i, new Seen(known.name, count, first.chunk, first.offset));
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
