package io.memtrace.internal.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds and creates paths, spaces and accounts, within the {@link Limit}s. Finding takes no lock.
 * Creating takes this object's monitor, which a JFR hook also takes, so nothing that could wait for
 * JFR runs under it.
 */
public final class Ledger {
  /** Told of each new path and space, and again when a limit first merges into one. */
  public interface Announcer {
    void announce(Named named);
  }

  /** What the ledger contains at one moment. Whatever a row refers to is among the names. */
  public record Contents(List<Named> names, List<Row> rows) {}

  private final Announcer announcer;
  private final PathNode top = new PathNode(0, null, "");
  private final Map<String, SpaceSlot> spaces = new ConcurrentHashMap<>();
  private final List<Named> names = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private volatile @Nullable PathNode unscoped;
  private volatile int pathCount;
  private volatile int labelBytes;
  private volatile int accountCount;

  public Ledger(Announcer announcer) {
    this.announcer = announcer;
  }

  /** The path of work outside any scope. */
  public PathNode unscoped() {
    PathNode path = unscoped;
    if (path == null) {
      path = child(null, Labels.UNSCOPED, null);
      unscoped = path;
    }
    return path;
  }

  /** The path below a parent, or at the top, that a label leads to. */
  public PathNode path(@Nullable PathNode parent, String label) {
    PathNode above = parent == null ? top : parent;
    PathNode known = above.children.get(label);
    return known != null ? known : unknownPath(above, Labels.cut(label));
  }

  /** Notes that a scope was merged into the "(other)" around it. */
  public void mergedInto(PathNode other) {
    mark(other, Limit.DEPTH);
  }

  public SpaceSlot space(String name) {
    SpaceSlot known = spaces.get(name);
    if (known != null) {
      return known;
    }
    SpaceSlot other = spaces.get(Labels.OTHER);
    if (other != null && other.limit() != null) {
      return other;
    }
    SpaceSlot created = createSpace(name);
    announcer.announce(created);
    return created;
  }

  /** The account that a path's work in a space goes to. */
  public Account account(PathNode path, SpaceSlot space) {
    Account known = path.account(space);
    if (known != null) {
      return known;
    }
    if (accountCount < Limit.PAIRS.most()) {
      return createAccount(path, space);
    }
    PathNode other = child(null, Labels.OTHER, Limit.PAIRS);
    known = other.account(space);
    return known != null ? known : createAccount(other, space);
  }

  /** Lists all names, and all rows or only those that have changed since they were last written. */
  public synchronized Contents contents(boolean whole) {
    List<Row> wanted = new ArrayList<>();
    for (Row row : rows) {
      // Unlocked: a change that is missed here is seen the next time.
      if (whole || row.changed) {
        wanted.add(row);
      }
    }
    return new Contents(List.copyOf(names), wanted);
  }

  private PathNode unknownPath(PathNode above, String label) {
    Limit limit = above.children.containsKey(label) ? null : limitFor(above, label);
    return child(above, limit == null ? label : Labels.OTHER, limit);
  }

  /** Threads that race past a limit exceed it by one path each at most. */
  private @Nullable Limit limitFor(PathNode above, String label) {
    if (above.depth >= Limit.DEPTH.most()) {
      return Limit.DEPTH;
    }
    if (above.children.size() >= Limit.SIBLINGS.most()) {
      return Limit.SIBLINGS;
    }
    if (pathCount >= Limit.PATHS.most()) {
      return Limit.PATHS;
    }
    boolean fits = labelBytes + Labels.encodedSize(label) <= Limit.LABEL_BYTES.most();
    return fits ? null : Limit.LABEL_BYTES;
  }

  private PathNode child(@Nullable PathNode parent, String label, @Nullable Limit limit) {
    PathNode above = parent == null ? top : parent;
    PathNode path = above.children.get(label);
    if (path == null) {
      path = createPath(above, label);
      announcer.announce(path);
    }
    if (limit != null) {
      mark(path, limit);
    }
    return path;
  }

  private void mark(PathNode other, Limit limit) {
    if (other.limit() == null) {
      other.reached(limit);
      announcer.announce(other);
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the monitor, read without it.
  private synchronized PathNode createPath(PathNode above, String label) {
    PathNode path = above.children.get(label);
    if (path == null) {
      path = new PathNode(++pathCount, above, label);
      labelBytes += Labels.encodedSize(label);
      names.add(path);
      rows.add(path);
      above.children.put(label, path);
    }
    return path;
  }

  private synchronized SpaceSlot createSpace(String name) {
    boolean merged = !spaces.containsKey(name) && spaces.size() >= Limit.SPACES.most();
    String label = merged ? Labels.OTHER : name;
    SpaceSlot space = spaces.get(label);
    if (space == null) {
      space = new SpaceSlot(spaces.size() + 1, label);
      names.add(space);
      spaces.put(label, space);
    }
    if (merged) {
      space.reached(Limit.SPACES);
    }
    return space;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the monitor, read without it.
  private synchronized Account createAccount(PathNode path, SpaceSlot space) {
    Account account = path.account(space);
    if (account == null) {
      account = new Account(path, space);
      accountCount++;
      rows.add(account);
      path.add(account);
    }
    return account;
  }
}
