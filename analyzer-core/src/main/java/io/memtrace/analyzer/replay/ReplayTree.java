package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.SpaceInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The paths, spaces and counters that events have referred to, made on first use. */
final class ReplayTree {
  /** The library stops paths at 513, and only damage leads deeper. Call stacks are cut here. */
  private static final int DEEPEST = 600;

  private record Call(ScopePath caller, String method) {}

  private final Names names;
  private final boolean lines;

  /** Every path and frame, by serial: a parent before its children. */
  final List<ScopePath> nodes = new ArrayList<>();

  /** The paths, and the innermost frames. */
  final List<ReplayPath> paths = new ArrayList<>();

  private final List<@Nullable ReplayPath> bySerial = new ArrayList<>();
  private final List<@Nullable ScopePath> firstCallees = new ArrayList<>();

  final List<ReplaySpace> spaces = new ArrayList<>();
  private final Map<String, String> methods = new HashMap<>();

  /** Most frames call only one method, so this leaves out each caller's first. */
  private final Map<Call, ScopePath> frames = new HashMap<>();

  private @Nullable ReplayPath[] pathsById = new ReplayPath[64];
  private @Nullable ReplaySpace[] spacesById = new ReplaySpace[8];

  /** How many paths and spaces had to be given a stand-in for their name. */
  int unnamed;

  /** {@code lines} says whether the labels of frames keep their lines. */
  ReplayTree(Names names, boolean lines) {
    this.lines = lines;
    this.names = names;
  }

  ReplayPath path(int id) {
    ReplayPath path = id < pathsById.length ? pathsById[id] : null;
    return path != null ? path : addPath(id, 1);
  }

  ReplaySpace space(int id) {
    ReplaySpace space = id < spacesById.length ? spacesById[id] : null;
    return space != null ? space : addSpace(id);
  }

  String library(int id) {
    return names.libraries().getOrDefault(id, "(library " + id + ")");
  }

  ExpectedBalance expected(int pathId, int spaceId) {
    PathSpaceCounters counters = counters(path(pathId), space(spaceId));
    if (counters.expected == null) {
      counters.expected = new ExpectedBalance(counters);
    }
    return counters.expected;
  }

  PathSpaceCounters counters(ReplayPath path, ReplaySpace space) {
    PathSpaceCounters counters = path.countersIn(space);
    return counters != null ? counters : addCounters(path, space);
  }

  /** The innermost frame of a call stack that continues a path. */
  ReplayPath frame(ReplayPath path, CallStack stack) {
    ScopePath node = path.name;
    List<String> all = stack.frames();
    if (all.size() > DEEPEST) {
      node = callee(node, CallStack.TRUNCATED);
    }
    for (String frame : all.subList(Math.max(0, all.size() - DEEPEST), all.size())) {
      node = callee(node, lines ? frame : methods.computeIfAbsent(frame, Frames::method));
    }
    ReplayPath known = counted(node.serial());
    return known != null ? known : count(node, path);
  }

  /** It is null for a frame in which no stack ends. */
  @Nullable ReplayPath counted(int serial) {
    return bySerial.get(serial);
  }

  /** Drops what was counted for frames, and keeps their names. */
  void forgetFrames() {
    frames.clear();
    paths.removeIf(path -> path.name.isFrame());
    bySerial.replaceAll(path -> path == null || path.name.isFrame() ? null : path);
    for (ReplaySpace space : spaces) {
      space.counters.removeIf(counters -> counters.path.name.isFrame());
      space.frames.forgetTotals();
    }
  }

  private ScopePath callee(ScopePath caller, String label) {
    ScopePath first = firstCallees.get(caller.serial());
    if (first == null) {
      first = addNode(caller, label, true, Set.of());
      firstCallees.set(caller.serial(), first);
    }
    return first.label().equals(label)
        ? first
        : frames.computeIfAbsent(
            new Call(caller, label), call -> addNode(caller, label, true, Set.of()));
  }

  private ReplayPath addPath(int id, int level) {
    Names.PathName name = names.paths().get(id);
    ReplayPath parent = null;
    if (name == null) {
      unnamed++;
    } else if (name.parent() != 0 && level < DEEPEST) {
      ReplayPath known = name.parent() < pathsById.length ? pathsById[name.parent()] : null;
      parent = known != null ? known : addPath(name.parent(), level + 1);
    }
    String label = name == null ? "(path " + id + ")" : name.label();
    Set<String> limits = name == null ? Set.of() : name.limits();
    boolean nests = parent != null && parent.name.depth() < DEEPEST;
    ReplayPath above = nests ? parent : null;
    ReplayPath path =
        count(addNode(above == null ? null : above.name, label, false, limits), above);
    if (id >= pathsById.length) {
      pathsById = Arrays.copyOf(pathsById, 2 * id);
    }
    pathsById[id] = path;
    return path;
  }

  private ScopePath addNode(
      @Nullable ScopePath above, String label, boolean frame, Set<String> limits) {
    int depth = above == null ? 1 : above.depth() + 1;
    ScopePath node = new ScopePath(above, label, nodes.size(), depth, frame, limits);
    nodes.add(node);
    bySerial.add(null);
    firstCallees.add(null);
    return node;
  }

  private ReplayPath count(ScopePath node, @Nullable ReplayPath parent) {
    ReplayPath path = new ReplayPath(node, parent);
    paths.add(path);
    bySerial.set(node.serial(), path);
    return path;
  }

  private ReplaySpace addSpace(int id) {
    SpaceInfo name = names.spaces().get(id);
    if (name == null) {
      unnamed++;
    }
    SpaceInfo info = name != null ? name : SpaceInfo.inferred("(space " + id + ")");
    ReplaySpace space = new ReplaySpace(info, spaces.size());
    spaces.add(space);
    if (id >= spacesById.length) {
      spacesById = Arrays.copyOf(spacesById, 2 * id);
    }
    spacesById[id] = space;
    return space;
  }

  private PathSpaceCounters addCounters(ReplayPath path, ReplaySpace space) {
    ReplayPath parent = path.parent;
    PathSpaceCounters counters =
        new PathSpaceCounters(path, space, parent == null ? null : counters(parent, space));
    path.counters = Arrays.copyOf(path.counters, Math.max(path.counters.length, space.serial + 1));
    path.counters[space.serial] = counters;
    space.counters.add(counters);
    return counters;
  }
}
