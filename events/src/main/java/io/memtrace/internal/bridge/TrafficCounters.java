package io.memtrace.internal.bridge;

import io.memtrace.internal.context.Observer;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.SpaceSlot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The counters behind one {@code Traffic}. A result is built after the lock is released, since
 * loading its class could make this thread report.
 */
public final class TrafficCounters implements Observer {
  /** The copies in one direction. */
  public record Copies(long calls, long bytes) {}

  /** The counters of one space. */
  public record Counts(
      long requests,
      long frees,
      long requestedBytes,
      long freedBytes,
      long initialLiveBytes,
      long peakLiveBytes,
      boolean complete) {
    public Counts() {
      this(0, 0, 0, 0, 0, 0, true);
    }

    public long liveBytes() {
      return initialLiveBytes + requestedBytes - freedBytes;
    }
  }

  private static final class Counters {
    final String space;
    long requests;
    long frees;
    long requestedBytes;
    long freedBytes;
    long initial;
    long peak;
    boolean complete = true;

    Counters(String space) {
      this.space = space;
    }

    long live() {
      return initial + requestedBytes - freedBytes;
    }
  }

  private final SpinLock lock = new SpinLock();

  /** In order of first use. It is replaced, never changed. */
  private volatile Counters[] spaces = {};

  private final long[] copyCalls = new long[PathNode.DIRECTIONS];
  private final long[] copyBytes = new long[PathNode.DIRECTIONS];
  private final long lostEarlier = Losses.count;

  /** Nobody knows whose report was lost, so any loss since its creation makes it incomplete. */
  public Counts counts(SpaceKey space) {
    Counters known = find(space.name());
    Counters c = known != null ? known : new Counters(space.name());
    long[] now;
    boolean complete;
    lock.lock();
    try {
      now = new long[] {c.requests, c.frees, c.requestedBytes, c.freedBytes, c.initial, c.peak};
      complete = c.complete && Losses.count == lostEarlier;
    } finally {
      lock.locked = 0;
    }
    return new Counts(now[0], now[1], now[2], now[3], now[4], now[5], complete);
  }

  public List<String> spaceNames() {
    List<String> names = new ArrayList<>();
    for (Counters counters : spaces) {
      names.add(counters.space);
    }
    return names;
  }

  public Copies copies(int direction) {
    lock.lock();
    long calls = copyCalls[direction];
    long bytes = copyBytes[direction];
    lock.locked = 0;
    return new Copies(calls, bytes);
  }

  public void resetInterval() {
    lock.lock();
    try {
      for (Counters counters : spaces) {
        counters.initial = counters.live();
        counters.peak = counters.initial;
        counters.requests = 0;
        counters.frees = 0;
        counters.requestedBytes = 0;
        counters.freedBytes = 0;
      }
      Arrays.fill(copyCalls, 0);
      Arrays.fill(copyBytes, 0);
    } finally {
      lock.locked = 0;
    }
  }

  @Override
  public void allocated(SpaceSlot space, long bytes) {
    lock.lock();
    try {
      Counters counters = of(space);
      counters.peak = Math.max(counters.peak, counters.live() + bytes);
      counters.requests++;
      counters.requestedBytes += bytes;
    } finally {
      lock.locked = 0;
    }
  }

  @Override
  public void freed(SpaceSlot space, long bytes) {
    lock.lock();
    try {
      Counters counters = of(space);
      counters.frees++;
      counters.freedBytes += bytes;
    } finally {
      lock.locked = 0;
    }
  }

  @Override
  public void releaseFailed(SpaceSlot space) {
    lock.lock();
    try {
      of(space).complete = false;
    } finally {
      lock.locked = 0;
    }
  }

  @Override
  public void copied(int direction, long bytes) {
    lock.lock();
    copyCalls[direction]++;
    copyBytes[direction] += bytes;
    lock.locked = 0;
  }

  private Counters of(SpaceSlot space) {
    Counters counters = find(space.label());
    if (counters == null) {
      counters = new Counters(space.label());
      Counters[] more = new Counters[spaces.length + 1];
      System.arraycopy(spaces, 0, more, 0, spaces.length);
      more[spaces.length] = counters;
      spaces = more;
    }
    return counters;
  }

  private @Nullable Counters find(String space) {
    for (Counters counters : spaces) {
      if (counters.space.equals(space)) {
        return counters;
      }
    }
    return null;
  }
}
