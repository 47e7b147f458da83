package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.exactness.Faults;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.MappedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/**
 * Replays the totals-only spaces, which have balances and no other events.
 *
 * <p>The rows of a checkpoint add up only when all are there, so they wait until it is complete. A
 * checkpoint that a kill cut short therefore changes nothing. The paths that hold less are then
 * changed before those that hold more. So if 100 bytes have passed from one path to another, no
 * total is ever 100 higher than at either checkpoint, and the peaks of the counters are the highest
 * values at checkpoints.
 */
final class TotalsReplay {
  /** A path's balance, as it waits. */
  private record Row(
      ExpectedBalance expected,
      long liveBytes,
      long liveCount,
      long allocations,
      long allocated,
      long frees,
      long freed,
      long failed) {
    long growth() {
      return liveBytes - expected.liveBytes;
    }
  }

  private final ReplayTree tree;
  private final LiveBytesReplay liveBytes;
  private final FailureLog failures;
  private final Listeners listeners;
  private final Map<ExpectedBalance, Row> waiting = new LinkedHashMap<>();
  private final Map<ReplaySpace, Map<Integer, Libraries.Library>> libraries = new HashMap<>();

  /** The resident part of a space whose holders are not all libraries. */
  private final Map<ReplaySpace, Long> readAsAWhole = new HashMap<>();

  private long checkpoint;
  private long due;
  private boolean whole;
  private boolean knowsBaseline;

  TotalsReplay(
      ReplayTree tree, LiveBytesReplay liveBytes, FailureLog failures, Listeners listeners) {
    this.tree = tree;
    this.liveBytes = liveBytes;
    this.failures = failures;
    this.listeners = listeners;
  }

  /** Whether the latest checkpoint has had all its balances. */
  boolean isComplete() {
    return due <= 0;
  }

  /** What a path holds by its latest balance, which may still wait for its checkpoint. */
  long latestLive(ExpectedBalance expected) {
    Row row = waiting.get(expected);
    return row == null ? expected.liveBytes : row.liveBytes;
  }

  /** Sees every checkpoint and every balance, and returns whether that completes a checkpoint. */
  boolean take(Event event) {
    switch (event.kind()) {
      case CHECKPOINT -> {
        checkpoint = event.number();
        due = event.get(Field.BALANCES) + 1;
        whole = event.is(Field.WHOLE);
      }
      case BALANCE -> takePath(event);
      case LIBRARY_BALANCE -> takeLibrary(event);
      case SPACE_BALANCE -> takeSpace(event);
      default -> {}
    }
    boolean belongs =
        event.kind() == EventKind.CHECKPOINT || event.get(Field.CHECKPOINT) == checkpoint;
    if (!belongs || --due != 0) {
      return false;
    }
    apply(event.time());
    knowsBaseline |= whole;
    return true;
  }

  /** By the name of the space, for every totals-only one. */
  Map<String, Faults> faults() {
    Map<String, Faults> faults = new TreeMap<>();
    tree.spaces.stream()
        .filter(space -> space.info.totalsOnly())
        .forEach(space -> faults.put(space.name(), space.faults));
    return faults;
  }

  /** The names of the totals-only spaces that are tracked, or of those that are not. */
  Set<String> spaces(boolean tracked) {
    Map<String, Faults> faults = faults();
    faults.values().removeIf(each -> each.isTracked() != tracked);
    return Set.copyOf(faults.keySet());
  }

  private void takePath(Event balance) {
    if (tree.space(balance.space()).info.totalsOnly()) {
      ExpectedBalance expected = tree.expected(balance.path(), balance.space());
      waiting.put(
          expected,
          new Row(
              expected,
              balance.get(Field.LIVE_BYTES),
              Math.max(0, balance.get(Field.LIVE_COUNT)),
              balance.get(Field.ALLOCATIONS),
              balance.get(Field.ALLOCATED_BYTES),
              balance.get(Field.FREES),
              balance.get(Field.FREED_BYTES),
              balance.get(Field.FAILED_ALLOCATIONS)));
    }
  }

  private void takeSpace(Event balance) {
    ReplaySpace space = tree.space(balance.space());
    space.faults = new Faults(balance.get(Field.FAULTS), balance.get(Field.MISSED_FREES));
    if (space.name().equals(MappedFile.SPACE) && balance.get(Field.RESIDENT_BYTES) >= 0) {
      readAsAWhole.put(space, balance.get(Field.RESIDENT_BYTES));
    }
  }

  /** The resident part may have been read before some of the mapping was given up. */
  private void takeLibrary(Event balance) {
    int id = (int) balance.get(Field.LIBRARY);
    long live = balance.get(Field.LIVE_BYTES);
    long read = balance.get(Field.RESIDENT_BYTES);
    OptionalLong resident = read < 0 ? OptionalLong.empty() : OptionalLong.of(Math.min(read, live));
    libraries
        .computeIfAbsent(tree.space(balance.space()), unused -> new HashMap<>())
        .put(id, new Libraries.Library(tree.library(id), live, resident));
  }

  private void apply(long time) {
    List<ReplaySpace> spaces = new ArrayList<>(tree.spaces);
    spaces.removeIf(space -> !space.info.totalsOnly() || !space.faults.isTracked());
    if (spaces.isEmpty()) {
      return;
    }
    List<HeldBytes> changes = new ArrayList<>();
    List<Row> rising = new ArrayList<>();
    for (Row row : waiting.values()) {
      if (row.growth() > 0) {
        rising.add(row);
      } else {
        apply(row, time, changes);
      }
    }
    rising.forEach(row -> apply(row, time, changes));
    waiting.clear();
    libraries.forEach((space, byId) -> space.libraries = Libraries.of(byId.values()));
    readAsAWhole.forEach(
        (space, bytes) ->
            space.libraries = space.libraries.withResident(Math.min(bytes, space.live())));
    listeners.tell(listener -> listener.totalsBalanced(time, spaces, changes));
  }

  private void apply(Row row, long time, List<HeldBytes> changes) {
    PathSpaceCounters counters = row.expected.counters;
    long bytes = row.growth();
    long count = row.liveCount - row.expected.liveCount;
    addTotals(row);
    if (bytes != 0 || count != 0) {
      liveBytes.hold(row.expected, counters, bytes, count, time);
      changes.add(new HeldBytes(counters.path.name, counters.space, bytes, count));
    }
  }

  /** The first balance of a late recording is only where the totals start from. */
  private void addTotals(Row row) {
    ExpectedBalance expected = row.expected;
    if (expected.balanced || knowsBaseline) {
      PathSpaceCounters counters = expected.counters;
      counters.allocations += Math.max(0, row.allocations - expected.allocations);
      counters.allocated += Math.max(0, row.allocated - expected.allocatedBytes);
      counters.frees += Math.max(0, row.frees - expected.frees);
      counters.freed += Math.max(0, row.freed - expected.freedBytes);
      failures.addOfTotals(Math.max(0, row.failed - expected.failedAllocations));
    }
    expected.balanced = true;
    expected.allocations = row.allocations;
    expected.allocatedBytes = row.allocated;
    expected.frees = row.frees;
    expected.freedBytes = row.freed;
    expected.failedAllocations = row.failed;
  }
}
