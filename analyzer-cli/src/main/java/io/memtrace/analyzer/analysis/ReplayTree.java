package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.CallStack;
import io.memtrace.analyzer.trace.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The paths, spaces and cells that events have referred to, made on first use. */
final class ReplayTree {
  /** The library stops at 513. Only damage leads deeper. */
  private static final int DEEPEST = 600;

  private record Continuation(ScopePath path, CallStack stack) {}

  private final Names names;
  private final List<ScopePath> paths = new ArrayList<>();
  private final List<LiveSpace> spaces = new ArrayList<>();
  private final Map<Continuation, ScopePath> continuations = new HashMap<>();
  private @Nullable ScopePath[] pathsById = new ScopePath[64];
  private @Nullable LiveSpace[] spacesById = new LiveSpace[8];
  private int unnamed;

  ReplayTree(Names names) {
    this.names = names;
  }

  /** A parent before its children. */
  List<ScopePath> paths() {
    return paths;
  }

  List<LiveSpace> spaces() {
    return spaces;
  }

  /** How many paths and spaces had to be given a stand-in for their name. */
  int unnamed() {
    return unnamed;
  }

  ScopePath path(int id) {
    ScopePath path = id < pathsById.length ? pathsById[id] : null;
    return path != null ? path : addPath(id, 1);
  }

  LiveSpace space(int id) {
    LiveSpace space = id < spacesById.length ? spacesById[id] : null;
    return space != null ? space : addSpace(id);
  }

  ExpectedBalance account(int pathId, int spaceId) {
    PathSpaceCounters cell = cell(path(pathId), space(spaceId));
    if (cell.account == null) {
      cell.account = new ExpectedBalance(cell);
    }
    return cell.account;
  }

  PathSpaceCounters cell(ScopePath path, LiveSpace space) {
    PathSpaceCounters cell = path.cell(space);
    return cell != null ? cell : addCell(path, space);
  }

  /** The innermost frame of a call stack that continues a path. */
  ScopePath frame(ScopePath path, CallStack stack) {
    return continuations.computeIfAbsent(new Continuation(path, stack), this::addFrames);
  }

  private ScopePath addFrames(Continuation continuation) {
    ScopePath node = continuation.path;
    List<String> frames = continuation.stack.frames();
    for (String method : frames.subList(Math.max(0, frames.size() - DEEPEST), frames.size())) {
      ScopePath caller = node;
      node = caller.frames().computeIfAbsent(method, label -> addNode(caller, label, true));
    }
    return node;
  }

  private ScopePath addPath(int id, int level) {
    Names.PathName name = names.paths().get(id);
    ScopePath parent = null;
    if (name == null) {
      unnamed++;
    } else if (name.parent() != 0 && level < DEEPEST) {
      ScopePath known = name.parent() < pathsById.length ? pathsById[name.parent()] : null;
      parent = known != null ? known : addPath(name.parent(), level + 1);
    }
    String label = name == null ? "(path " + id + ")" : name.label();
    ScopePath path =
        addNode(parent != null && parent.depth() < DEEPEST ? parent : null, label, false);
    path.limits = name == null ? Set.of() : name.limits();
    if (id >= pathsById.length) {
      pathsById = Arrays.copyOf(pathsById, 2 * id);
    }
    pathsById[id] = path;
    return path;
  }

  private ScopePath addNode(@Nullable ScopePath parent, String label, boolean frame) {
    ScopePath node = new ScopePath(parent, label, paths.size(), frame);
    paths.add(node);
    return node;
  }

  private LiveSpace addSpace(int id) {
    String name = names.spaces().get(id);
    if (name == null) {
      unnamed++;
    }
    LiveSpace space = new LiveSpace(name == null ? "(space " + id + ")" : name, spaces.size());
    spaces.add(space);
    if (id >= spacesById.length) {
      spacesById = Arrays.copyOf(spacesById, 2 * id);
    }
    spacesById[id] = space;
    return space;
  }

  private PathSpaceCounters addCell(ScopePath path, LiveSpace space) {
    ScopePath parent = path.parent();
    PathSpaceCounters cell =
        new PathSpaceCounters(path, space, parent == null ? null : cell(parent, space));
    path.add(cell);
    space.cells.add(cell);
    return cell;
  }
}
