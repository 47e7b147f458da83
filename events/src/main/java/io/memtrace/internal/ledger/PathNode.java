package io.memtrace.internal.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One path: its place in the tree, its accounts, and the totals that belong to no space. */
public final class PathNode extends StripedRow implements Named {
  public static final int DIRECTIONS = 5;

  private static final Account[] NO_ACCOUNTS = {};

  /**
   * A path's totals at the moment of one number.
   *
   * @param copies for each direction, the calls and then the bytes
   */
  @SuppressWarnings("ArrayRecordComponent") // A private copy, read once and never compared.
  public record Balance(long number, long calls, long[] copies) {}

  volatile LabelTable children = LabelTable.EMPTY;
  final int depth;

  /** By space id. It is replaced, never changed. */
  volatile @Nullable Account[] accounts = NO_ACCOUNTS;

  /** The {@linkplain Limit#bit bits} of the limits that merged other paths into this one. */
  volatile int limits;

  private final int id;
  private final @Nullable PathNode parent;
  private final String label;
  private final ReadingQuota quota = new ReadingQuota();
  private long @Nullable [] copies;

  PathNode(int id, @Nullable PathNode parent, String label) {
    this.id = id;
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.label = label;
  }

  @Override
  public int id() {
    return id;
  }

  /** The id of the path above, or 0 at the top. */
  public int parentId() {
    return parent == null ? 0 : parent.id;
  }

  /** Its own label, after those of the paths above. */
  public List<String> labels() {
    String[] labels = new String[depth];
    for (PathNode path = this; path.parent != null; path = path.parent) {
      labels[path.depth - 1] = path.label;
    }
    return List.of(labels);
  }

  /** The path above it that has so many labels, or itself if it has no more. */
  public PathNode ancestor(int labels) {
    PathNode path = this;
    while (path.depth > labels && path.parent != null) {
      path = path.parent;
    }
    return path;
  }

  public List<PathNode> withAllBelow() {
    List<PathNode> paths = new ArrayList<>(List.of(this));
    for (int i = 0; i < paths.size(); i++) {
      paths.addAll(paths.get(i).children.all(PathNode.class));
    }
    return paths;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public boolean reached(Limit limit) {
    return (limits & limit.bit()) != 0;
  }

  /** Whether a limit made this an "(other)", below which no path opens. The label does not. */
  public boolean isOther() {
    return limits != 0;
  }

  public ReadingQuota quota() {
    return quota;
  }

  /** Counts a block's beginning on one of this path's stripes, and returns its event's number. */
  public long call(Stripe stripe, EventSequence sequence) {
    stripe.lock();
    try {
      long number = sequence.take(Kind.SCOPE_BEGIN);
      stripe.calls++;
      stripe.changed = true;
      stripe.unlock();
      return number;
    } catch (Throwable error) {
      stripe.locked = 0;
      throw error;
    }
  }

  /** Counts a copy, and returns its event's number. */
  public long copy(int direction, long bytes, EventSequence sequence) {
    lock();
    try {
      if (copies == null) {
        copies = new long[2 * DIRECTIONS];
      }
      long[] totals = copies;
      long number = sequence.take(Kind.COPY);
      totals[2 * direction]++;
      totals[2 * direction + 1] += bytes;
      changed = true;
      return number;
    } finally {
      locked = 0;
    }
  }

  /** Adds its copies to totals that are laid out as a {@link Balance}'s. */
  public void addCopiesTo(long[] totals) {
    lock();
    for (int i = 0; copies != null && i < totals.length; i++) {
      totals[i] += copies[i];
    }
    locked = 0;
  }

  /** Takes a number and the totals at that number. */
  public Balance balance(EventSequence sequence) {
    long[] copied = new long[2 * DIRECTIONS];
    Stripe sum = new Stripe(this);
    lock();
    try {
      if (copies != null) {
        System.arraycopy(copies, 0, copied, 0, copied.length);
      }
      long number = sumInto(sum, sequence);
      return new Balance(number, sum.calls, copied);
    } finally {
      locked = 0;
    }
  }

  @Nullable Account account(SpaceSlot space) {
    @Nullable Account[] known = accounts;
    return space.id() < known.length ? known[space.id()] : null;
  }

  @Nullable PathNode child(String childLabel) {
    return (PathNode) children.get(childLabel);
  }

  @Nullable Account[] accountsWith(Account account) {
    int space = account.space().id();
    @Nullable Account[] grown = new Account[Math.max(accounts.length, space + 1)];
    System.arraycopy(accounts, 0, grown, 0, accounts.length);
    grown[space] = account;
    return grown;
  }
}
