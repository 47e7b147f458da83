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
final class Tree {
  /** The library stops at 513. Only damage leads deeper. */
  private static final int DEEPEST = 600;

  private record Continuation(PathNode path, CallStack stack) {}

  private final Names names;
  private final List<PathNode> paths = new ArrayList<>();
  private final List<Space> spaces = new ArrayList<>();
  private final Map<Continuation, PathNode> continuations = new HashMap<>();
  private @Nullable PathNode[] pathsById = new PathNode[64];
  private @Nullable Space[] spacesById = new Space[8];
  private int unnamed;

  Tree(Names names) {
    this.names = names;
  }

  /** A parent before its children. */
  List<PathNode> paths() {
    return paths;
  }

  List<Space> spaces() {
    return spaces;
  }

  /** How many paths and spaces had to be given a stand-in for their name. */
  int unnamed() {
    return unnamed;
  }

  PathNode path(int id) {
    PathNode path = id < pathsById.length ? pathsById[id] : null;
    return path != null ? path : addPath(id, 1);
  }

  Space space(int id) {
    Space space = id < spacesById.length ? spacesById[id] : null;
    return space != null ? space : addSpace(id);
  }

  Account account(int pathId, int spaceId) {
    Cell cell = cell(path(pathId), space(spaceId));
    if (cell.account == null) {
      cell.account = new Account(cell);
    }
    return cell.account;
  }

  Cell cell(PathNode path, Space space) {
    Cell cell = path.cell(space);
    return cell != null ? cell : addCell(path, space);
  }

  /** The innermost frame of a call stack that continues a path. */
  PathNode frame(PathNode path, CallStack stack) {
    return continuations.computeIfAbsent(new Continuation(path, stack), this::addFrames);
  }

  private PathNode addFrames(Continuation continuation) {
    PathNode node = continuation.path;
    List<String> frames = continuation.stack.frames();
    for (String method : frames.subList(Math.max(0, frames.size() - DEEPEST), frames.size())) {
      PathNode caller = node;
      node = caller.frames().computeIfAbsent(method, label -> addNode(caller, label, true));
    }
    return node;
  }

  private PathNode addPath(int id, int level) {
    Names.PathName name = names.paths().get(id);
    PathNode parent = null;
    if (name == null) {
      unnamed++;
    } else if (name.parent() != 0 && level < DEEPEST) {
      PathNode known = name.parent() < pathsById.length ? pathsById[name.parent()] : null;
      parent = known != null ? known : addPath(name.parent(), level + 1);
    }
    String label = name == null ? "(path " + id + ")" : name.label();
    PathNode path =
        addNode(parent != null && parent.depth() < DEEPEST ? parent : null, label, false);
    path.limits = name == null ? Set.of() : name.limits();
    if (id >= pathsById.length) {
      pathsById = Arrays.copyOf(pathsById, 2 * id);
    }
    pathsById[id] = path;
    return path;
  }

  private PathNode addNode(@Nullable PathNode parent, String label, boolean frame) {
    PathNode node = new PathNode(parent, label, paths.size(), frame);
    paths.add(node);
    return node;
  }

  private Space addSpace(int id) {
    String name = names.spaces().get(id);
    if (name == null) {
      unnamed++;
    }
    Space space = new Space(name == null ? "(space " + id + ")" : name, spaces.size());
    spaces.add(space);
    if (id >= spacesById.length) {
      spacesById = Arrays.copyOf(spacesById, 2 * id);
    }
    spacesById[id] = space;
    return space;
  }

  private Cell addCell(PathNode path, Space space) {
    PathNode parent = path.parent();
    Cell cell = new Cell(path, space, parent == null ? null : cell(parent, space));
    path.add(cell);
    space.cells.add(cell);
    return cell;
  }
}
