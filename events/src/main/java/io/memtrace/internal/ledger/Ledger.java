package io.memtrace.internal.ledger;

import io.memtrace.internal.guard.SpinLock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds and creates paths, spaces and accounts, within the {@link Limit}s. Finding takes no lock.
 * Creating first builds all that it needs, then lists the new entry, and then only assigns fields.
 * So a full heap or stack leaves the ledger as it was.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Counts are written under the lock, read without it.
public final class Ledger {
  /** Told of each new path and space, and again when a limit first merges into one. */
  public interface Announcer {
    void announce(Named named);
  }

  /** What the ledger contains at one moment. Whatever a row refers to is among the names. */
  public record Contents(List<Named> names, List<Row> rows) {}

  /** Which rows a checkpoint lists. */
  public enum Listing {
    WHOLE,
    /** Those that have changed since they were last written. */
    CHANGED,
    /** Of those, the ones in totals-only spaces. */
    CHANGED_TOTALS,
    /** Those, and the sites of other spaces: all that a full recording's events leave out. */
    CHANGED_WITHOUT_EVENTS;

    /** Whether it leaves out the accounts of ordinary spaces. */
    public boolean isTotalsOnly() {
      return this == CHANGED_TOTALS || this == CHANGED_WITHOUT_EVENTS;
    }

    private boolean has(Row row) {
      if (this == WHOLE || !row.hasChanged()) {
        return this == WHOLE;
      }
      return this == CHANGED || (this == CHANGED_TOTALS ? row.isTotalsOnly() : !row.hasEvents());
    }
  }

  private final Announcer announcer;
  private final SpinLock creating = new SpinLock();
  private final PathNode top = new PathNode(0, null, "");

  /** Every name and row, in order of creation. */
  private final List<Object> entries = new ArrayList<>();

  private volatile LabelTable spaces = LabelTable.EMPTY;
  private volatile @Nullable PathNode unscoped;
  private volatile int pathCount;
  private volatile int labelBytes;
  private volatile int accountCount;
  private volatile boolean hasTotalsOnlySpace;
  private boolean keepsSites;

  public Ledger(Announcer announcer) {
    this.announcer = announcer;
  }

  /** The path of work outside any scope. */
  public PathNode unscoped() {
    PathNode path = unscoped;
    if (path == null) {
      path = child(top, Labels.UNSCOPED, null);
      unscoped = path;
    }
    return path;
  }

  /** The path below a parent, or at the top, that a label leads to. */
  public PathNode path(@Nullable PathNode parent, String label) {
    PathNode above = parent == null ? top : parent;
    PathNode known = above.child(label);
    return known != null ? known : unknownPath(above, Labels.cut(label));
  }

  public SpaceSlot space(String name) {
    if (spaces.get(name) instanceof SpaceSlot known) {
      return known;
    }
    if (spaces.get(Labels.OTHER) instanceof SpaceSlot other && other.merged) {
      return other;
    }
    SpaceSlot created = createSpace(name, false);
    announcer.announce(created);
    return created;
  }

  /** Creates a totals-only space. It must come before any other use of that name. */
  public SpaceState totalsOnlySpace(String name) {
    hasTotalsOnlySpace = true;
    SpaceState state = list(new SpaceState(createSpace(name, true)));
    state.space().state = state;
    return state;
  }

  /** Called before the program starts. */
  public void keepSites() {
    keepsSites = true;
  }

  public boolean keepsSites() {
    return keepsSites;
  }

  /** Whether it has or may get rows that no per-call event tells of, as under the agent. */
  public boolean hasRowsWithoutEvents() {
    return hasTotalsOnlySpace || keepsSites;
  }

  public List<SpaceSlot> spaces() {
    return spaces.all(SpaceSlot.class);
  }

  /** Creates a library, whose name the next checkpoint writes. */
  public Library library(int id, String name) {
    return list(new Library(id, name));
  }

  /** Creates a library's account. */
  public LibraryAccount libraryAccount(SpaceSlot space, Library library) {
    return list(new LibraryAccount(space, library));
  }

  /** The path into which accounts past their limit are merged. */
  public PathNode otherPath() {
    return child(top, Labels.OTHER, Limit.PAIRS);
  }

  public boolean hasRoomForAccounts() {
    return accountCount < Limit.PAIRS.most();
  }

  /** The account that a path's work in a space goes to. */
  public Account account(PathNode path, SpaceSlot space) {
    Account known = path.account(space);
    if (known != null) {
      return known;
    }
    if (hasRoomForAccounts()) {
      return createAccount(path, space);
    }
    PathNode other = otherPath();
    known = other.account(space);
    return known != null ? known : createAccount(other, space);
  }

  /** Lists all names, and some rows. */
  public Contents contents(Listing listing) {
    Object[] all;
    creating.lock();
    try {
      all = entries.toArray();
    } finally {
      creating.locked = 0;
    }
    Contents contents = new Contents(new ArrayList<>(), new ArrayList<>());
    for (Object entry : all) {
      if (entry instanceof Named named) {
        contents.names.add(named);
      }
      if (entry instanceof Row row && listing.has(row)) {
        contents.rows.add(row);
      }
    }
    return contents;
  }

  /** Adds a row that belongs with a space's accounts. */
  public void list(Row row, SpaceSlot space) {
    creating.lock();
    try {
      entries.add(row);
      row.earlier = space.latest;
      space.latest = row;
    } finally {
      creating.locked = 0;
    }
  }

  /** Adds a name or a row, for the checkpoints to write. */
  public <T> T list(T entry) {
    creating.lock();
    try {
      entries.add(entry);
      return entry;
    } finally {
      creating.locked = 0;
    }
  }

  private PathNode unknownPath(PathNode above, String label) {
    Limit limit = above.child(label) != null ? null : limitFor(above, label);
    return child(above, limit == null ? label : Labels.OTHER, limit);
  }

  /** Threads that race past a limit exceed it by one path each at most. */
  private @Nullable Limit limitFor(PathNode above, String label) {
    if (above.depth >= Limit.DEPTH.most()) {
      return Limit.DEPTH;
    }
    if (above.children.size >= Limit.SIBLINGS.most()) {
      return Limit.SIBLINGS;
    }
    if (pathCount >= Limit.PATHS.most()) {
      return Limit.PATHS;
    }
    boolean fits = labelBytes + Labels.encodedSize(label) <= Limit.LABEL_BYTES.most();
    return fits ? null : Limit.LABEL_BYTES;
  }

  /** Finds or creates a child, and notes the limit that led to it, if one did. */
  private PathNode child(PathNode above, String label, @Nullable Limit limit) {
    PathNode path = above.child(label);
    if (path == null || (limit != null && !path.reached(limit))) {
      path = createPath(above, label, limit == null ? 0 : limit.bit());
      announcer.announce(path);
    }
    return path;
  }

  private PathNode createPath(PathNode above, String label, int limits) {
    int size = Labels.encodedSize(label);
    creating.lock();
    try {
      PathNode path = above.child(label);
      if (path != null) {
        path.limits |= limits;
        return path;
      }
      path = new PathNode(pathCount + 1, above, label);
      path.limits = limits;
      LabelTable children = above.children.with(path);
      entries.add(path);
      pathCount++;
      labelBytes += size;
      above.children = children;
      return path;
    } finally {
      creating.locked = 0;
    }
  }

  private SpaceSlot createSpace(String name, boolean totalsOnly) {
    creating.lock();
    try {
      boolean merged = spaces.get(name) == null && spaces.size >= Limit.SPACES.most();
      String label = merged ? Labels.OTHER : name;
      SpaceSlot space = (SpaceSlot) spaces.get(label);
      if (space == null) {
        space = new SpaceSlot(spaces.size + 1, label, totalsOnly);
        LabelTable more = spaces.with(space);
        entries.add(space);
        spaces = more;
      }
      space.merged |= merged;
      return space;
    } finally {
      creating.locked = 0;
    }
  }

  private Account createAccount(PathNode path, SpaceSlot space) {
    creating.lock();
    try {
      Account account = path.account(space);
      if (account == null) {
        account = new Account(path, space);
        @Nullable Account[] accounts = path.accountsWith(account);
        entries.add(account);
        accountCount++;
        account.earlier = space.latest;
        space.latest = account;
        path.accounts = accounts;
      }
      return account;
    } finally {
      creating.locked = 0;
    }
  }
}
