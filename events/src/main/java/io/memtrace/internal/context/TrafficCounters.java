package io.memtrace.internal.context;

import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.SpaceSlot;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The counters behind one {@code Traffic}. */
public final class TrafficCounters {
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
    long requests;
    long frees;
    long requestedBytes;
    long freedBytes;
    long initial;
    long peak;
    boolean complete = true;

    long live() {
      return initial + requestedBytes - freedBytes;
    }
  }

  private final Map<String, Counters> spaces = new LinkedHashMap<>();
  private final long[] copyCalls = new long[PathNode.DIRECTIONS];
  private final long[] copyBytes = new long[PathNode.DIRECTIONS];

  public synchronized Counts counts(SpaceKey space) {
    Counters c = spaces.get(space.name());
    return c == null
        ? new Counts()
        : new Counts(
            c.requests, c.frees, c.requestedBytes, c.freedBytes, c.initial, c.peak, c.complete);
  }

  public synchronized List<String> spaceNames() {
    return List.copyOf(spaces.keySet());
  }

  public synchronized Copies copies(int direction) {
    return new Copies(copyCalls[direction], copyBytes[direction]);
  }

  public synchronized void resetInterval() {
    for (Counters counters : spaces.values()) {
      counters.initial = counters.live();
      counters.peak = counters.initial;
      counters.requests = 0;
      counters.frees = 0;
      counters.requestedBytes = 0;
      counters.freedBytes = 0;
    }
    Arrays.fill(copyCalls, 0);
    Arrays.fill(copyBytes, 0);
  }

  synchronized void allocated(SpaceSlot space, long bytes) {
    Counters counters = of(space);
    counters.requests++;
    counters.requestedBytes += bytes;
    counters.peak = Math.max(counters.peak, counters.live());
  }

  synchronized void freed(SpaceSlot space, long bytes) {
    Counters counters = of(space);
    counters.frees++;
    counters.freedBytes += bytes;
  }

  synchronized void releaseFailed(SpaceSlot space) {
    of(space).complete = false;
  }

  synchronized void copied(int direction, long bytes) {
    copyCalls[direction]++;
    copyBytes[direction] += bytes;
  }

  private Counters of(SpaceSlot space) {
    Counters counters = spaces.get(space.label());
    if (counters == null) {
      counters = new Counters();
      spaces.put(space.label(), counters);
    }
    return counters;
  }
}
