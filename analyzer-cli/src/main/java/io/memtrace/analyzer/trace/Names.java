package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.jfr.FormatException;
import io.memtrace.analyzer.jfr.Struct;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The labels of one ledger's paths and spaces. An id keeps its meaning for the ledger's life. */
public final class Names {
  /** Twice what the library can give. Higher ids come from damage. */
  static final int HIGHEST_PATH = 1 << 17;

  static final int HIGHEST_SPACE = 1 << 9;

  /**
   * A path's last label.
   *
   * @param parent the id of the path above, which is lower; 0 at the top
   */
  public record PathName(int parent, String label) {}

  private final Map<Integer, PathName> paths = new HashMap<>();
  private final Map<Integer, String> spaces = new HashMap<>();
  private final Set<String> limits = new TreeSet<>();
  private final Map<Integer, Set<String>> limitsByPath = new HashMap<>();

  public synchronized @Nullable PathName path(int id) {
    return paths.get(id);
  }

  public synchronized @Nullable String space(int id) {
    return spaces.get(id);
  }

  /** The limits past which the library merged paths or spaces. */
  public synchronized Set<String> limitsReached() {
    return Collections.unmodifiableSet(limits);
  }

  /** The limits that merged others into a path. A user's own "(other)" has none. */
  public synchronized Set<String> limitsOf(int path) {
    return limitsByPath.getOrDefault(path, Set.of());
  }

  synchronized void add(Struct event) {
    String text = event.text("text");
    int serial = text == null ? -1 : text.lastIndexOf(" #");
    if (text == null || serial < 0) {
      return;
    }
    String label = text.substring(0, serial);
    int path = (int) event.number("path");
    int parent = (int) event.number("parent");
    if (path == 0) {
      keep(spaces, (int) event.number("space"), label);
    } else if (parent >= 0 && parent < path) {
      keep(paths, path, new PathName(parent, label));
    }
    String limit = event.text("limit");
    if (limit != null) {
      addLimit(path, limit);
    }
  }

  /** Each checkpoint repeats every name, so a changed byte shows. */
  private static <T> void keep(Map<Integer, T> names, int id, T name) {
    T known = names.putIfAbsent(id, name);
    if (known != null && !known.equals(name)) {
      throw new FormatException("a name differs from another for the same id");
    }
  }

  synchronized void addAll(Names other) {
    other.paths.forEach(paths::putIfAbsent);
    other.spaces.forEach(spaces::putIfAbsent);
    other.limitsByPath.forEach((path, reached) -> reached.forEach(limit -> addLimit(path, limit)));
  }

  private void addLimit(int path, String limit) {
    limits.add(limit);
    limitsByPath.computeIfAbsent(path, unused -> new TreeSet<>()).add(limit);
  }
}
