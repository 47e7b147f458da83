package io.memtrace.analyzer.replay;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.model.CallStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Replays who holds what. Each change goes to an {@link ExpectedBalance}, to be compared with the
 * library's balances, and to a {@link PathSpaceCounters}, which gives the figures. Nothing held
 * ever falls below zero.
 *
 * <p>With stacks, a path's live bytes are always its own plus those of its frames. Say that frame F
 * allocates 100 and 7, and the free of the 7 is lost. The next balance moves the 100 to the path,
 * and its free is then taken from the path, even if F has allocated again meanwhile.
 */
final class LiveBytesReplay {
  private final ReplayTree tree;
  private final OpenBlocks blocks;
  private final SiteReplay sites;
  private final FailureLog failures;
  private final Listeners listeners;

  /** The site that holds each live allocation, for those that have a stack. */
  private final LongObjectHashMap<ReplaySite> stacked = new LongObjectHashMap<>();

  private boolean followsStacks = true;

  LiveBytesReplay(
      ReplayTree tree,
      OpenBlocks blocks,
      SiteReplay sites,
      FailureLog failures,
      Listeners listeners) {
    this.tree = tree;
    this.blocks = blocks;
    this.sites = sites;
    this.failures = failures;
    this.listeners = listeners;
  }

  /** Returns the counters that hold the allocation. */
  PathSpaceCounters allocate(Event event, ExpectedBalance expected) {
    long bytes = event.bytes();
    long count = event.count();
    PathSpaceCounters counters = expected.counters;
    int kept = counters.space.info.lacksFrees() ? 0 : 1;
    CallStack stack = event.stack();
    ReplaySite site = stack == null || !followsStacks ? null : sites.ofEvent(expected, stack);
    if (site != null) {
      if (kept != 0) {
        stacked.put(event.number(), site);
      }
      expected.stacks().add(site);
      expected.stackedAllocations++;
      site.allocations += count;
      site.allocated += bytes;
      counters = hold(site, kept * bytes, kept * count);
    }
    expected.allocations += count;
    expected.allocatedBytes += bytes;
    counters.allocations += count;
    counters.allocated += bytes;
    hold(expected, counters, kept * bytes, kept * count, event.time());
    return counters;
  }

  /** Returns the counters that held the allocation. */
  PathSpaceCounters free(Event event, ExpectedBalance freeing, ExpectedBalance owner) {
    long bytes = event.bytes();
    freeing.frees += event.count();
    freeing.freedBytes += bytes;
    freeing.counters.frees += event.count();
    freeing.counters.freed += bytes;
    long allocation = event.get(Field.ALLOCATION);
    ReplaySite from = stacked.isEmpty() ? null : stacked.remove(allocation);
    PathSpaceCounters counters =
        from != null && allocation > owner.framesClearedAt && owner.stacks().contains(from)
            ? hold(from, -Math.min(bytes, from.live), -Math.min(event.count(), from.count))
            : owner.counters;
    long count = Math.min(event.count(), counters.heldCount);
    hold(owner, counters, -Math.min(bytes, counters.held), -count, event.time());
    return counters;
  }

  /**
   * Makes a path's live bytes in a space those of a balance, and tells the listeners what changed.
   * If any of its memory was freed unseen, nobody knows which stack's, so all of it goes back to
   * the path.
   */
  void adoptLive(ExpectedBalance expected, Event balance) {
    long time = balance.time();
    long bytes = balance.get(Field.LIVE_BYTES);
    long count = Math.max(0, balance.get(Field.LIVE_COUNT));
    long allocatedUnseen =
        Math.max(0, balance.get(Field.ALLOCATED_BYTES) - expected.allocatedBytes);
    long allocationsUnseen = Math.max(0, balance.get(Field.ALLOCATIONS) - expected.allocations);
    if (bytes < expected.liveBytes + allocatedUnseen
        || count < expected.liveCount + allocationsUnseen) {
      for (ReplaySite site : expected.stacks()) {
        PathSpaceCounters frame = hold(site, -site.live, -site.count);
        correct(expected, frame, -frame.held, -frame.heldCount, time);
      }
      expected.stacks().clear();
      expected.framesClearedAt = balance.number();
    }
    correct(
        expected, expected.counters, bytes - expected.liveBytes, count - expected.liveCount, time);
  }

  /** The window has closed. The frames' memory goes back to their paths, which frees much heap. */
  void forgetStacks() {
    followsStacks = false;
    stacked.release();
    sites
        .ofEvents()
        .forEach(
            site -> {
              site.path.counters.hold(site.live, site.count);
              site.path.stacks().clear();
            });
    sites.forgetEvents();
    tree.forgetFrames();
  }

  /** What each path or frame holds now. */
  List<HeldBytes> held() {
    List<HeldBytes> held = new ArrayList<>();
    for (ReplaySpace space : tree.spaces) {
      for (PathSpaceCounters counters : space.counters) {
        if (counters.held != 0 || counters.heldCount != 0) {
          held.add(new HeldBytes(counters.path.name, space, counters.held, counters.heldCount));
        }
      }
    }
    return held;
  }

  /** Returns the counters of the site's frame, which must follow. */
  private PathSpaceCounters hold(ReplaySite site, long bytes, long count) {
    failures.beforeChange(site);
    site.hold(bytes, count, 0);
    return Objects.requireNonNull(site.frame);
  }

  private void correct(
      ExpectedBalance expected, PathSpaceCounters counters, long bytes, long count, long time) {
    if (bytes != 0 || count != 0) {
      hold(expected, counters, bytes, count, time);
      listeners.tell(
          each -> each.corrected(time, counters.path.name, counters.space, bytes, count));
    }
  }

  void hold(
      ExpectedBalance expected, PathSpaceCounters counters, long bytes, long count, long time) {
    failures.beforeChange(expected);
    expected.hold(bytes, count);
    counters.hold(bytes, count);
    counters.space.change(bytes, time, blocks.begun);
    if (bytes < 0) {
      blocks.prune(counters.space);
    }
  }
}
