package io.memtrace.analyzer.report.perfetto;

import io.memtrace.analyzer.result.Block;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Gives each block a track on which slices nest, as a trace viewer demands. That is its thread's,
 * unless a block that began later on that thread outlives it; it then gets a spare one.
 */
final class Lanes {
  /** Spare lanes are numbered from here, above any thread's id. */
  static final long FIRST_SPARE = 2_000_000_001;

  private record Spare(long lane, long freeFrom) {}

  private final Map<Long, NavigableSet<Long>> openByThread = new HashMap<>();
  private final NavigableSet<Spare> spares =
      new TreeSet<>(Comparator.comparingLong(Spare::freeFrom).thenComparingLong(Spare::lane));

  void began(long thread, long block) {
    openByThread.computeIfAbsent(thread, unused -> new TreeSet<>()).add(block);
  }

  /** Returns the lane of a block that is drawn from {@code start}. Call it in order of ending. */
  long ended(Block block, long start) {
    long thread = block.thread().id();
    NavigableSet<Long> open = openByThread.get(thread);
    if (open == null) {
      return thread;
    }
    boolean innermost = block.began() && open.last() == block.id();
    open.remove(block.id());
    if (open.isEmpty()) {
      openByThread.remove(thread);
    }
    if (innermost) {
      return thread;
    }
    Spare free = spares.floor(new Spare(Long.MAX_VALUE, start));
    long lane = free == null ? FIRST_SPARE + spares.size() : free.lane;
    if (free != null) {
      spares.remove(free);
    }
    spares.add(new Spare(lane, block.end()));
    return lane;
  }
}
