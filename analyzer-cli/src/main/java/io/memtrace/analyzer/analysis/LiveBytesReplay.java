package io.memtrace.analyzer.analysis;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.memtrace.analyzer.trace.CallStack;
import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * Replays who holds what. Each change goes to an {@link ExpectedBalance}, to be compared with the
 * library's balances, and to a {@link PathSpaceCounters}, which gives the figures. Nothing held
 * ever falls below zero.
 */
final class LiveBytesReplay {
  private final ReplayTree tree;
  private final OpenBlocks blocks;
  private final FailureLog failures;

  /** The frame that holds each live allocation, for those that have a stack. */
  private final LongObjectHashMap<PathSpaceCounters> stacked = new LongObjectHashMap<>();

  LiveBytesReplay(ReplayTree tree, OpenBlocks blocks, FailureLog failures) {
    this.tree = tree;
    this.blocks = blocks;
    this.failures = failures;
  }

  /** Returns the cell that holds the allocation. */
  PathSpaceCounters allocate(Event event, ExpectedBalance account) {
    long bytes = event.bytes();
    PathSpaceCounters cell = account.cell;
    CallStack stack = event.stack();
    if (stack != null) {
      cell = tree.cell(tree.frame(cell.path, stack), cell.space);
      stacked.put(event.number(), cell);
      account.frames().add(cell);
    }
    account.allocations++;
    account.allocatedBytes += bytes;
    cell.allocations++;
    cell.allocated += bytes;
    hold(account, cell, bytes, 1, event.time());
    return cell;
  }

  /** Returns the cell that held the allocation. */
  PathSpaceCounters free(Event event, ExpectedBalance site, ExpectedBalance owner) {
    long bytes = event.bytes();
    site.frees++;
    site.freedBytes += bytes;
    site.cell.frees++;
    site.cell.freed += bytes;
    long allocation = event.get(Field.ALLOCATION);
    PathSpaceCounters frame = stacked.isEmpty() ? null : stacked.remove(allocation);
    PathSpaceCounters cell =
        frame != null && allocation > owner.framesClearedAt && owner.frames().contains(frame)
            ? frame
            : owner.cell;
    hold(owner, cell, -Math.min(bytes, cell.held), -Math.min(1, cell.heldCount), event.time());
    return cell;
  }

  /**
   * Makes an account's live bytes those of a balance, and tells a listener what changed. If any of
   * its memory was freed unseen, nobody knows which stack's, so all of it goes back to the path.
   */
  void adoptLive(ExpectedBalance account, Event balance, Listener listener) {
    long time = balance.time();
    long bytes = balance.get(Field.LIVE_BYTES);
    long count = Math.max(0, balance.get(Field.LIVE_COUNT));
    long allocatedUnseen = Math.max(0, balance.get(Field.ALLOCATED_BYTES) - account.allocatedBytes);
    long allocationsUnseen = Math.max(0, balance.get(Field.ALLOCATIONS) - account.allocations);
    if (bytes < account.liveBytes + allocatedUnseen
        || count < account.liveCount + allocationsUnseen) {
      for (PathSpaceCounters frame : account.frames()) {
        correct(account, frame, -frame.held, -frame.heldCount, time, listener);
      }
      account.frames().clear();
      account.framesClearedAt = balance.number();
    }
    correct(
        account,
        account.cell,
        bytes - account.liveBytes,
        count - account.liveCount,
        time,
        listener);
  }

  /** What each path or frame holds now. */
  List<HeldBytes> held() {
    List<HeldBytes> held = new ArrayList<>();
    for (LiveSpace space : tree.spaces()) {
      for (PathSpaceCounters cell : space.cells) {
        if (cell.held != 0 || cell.heldCount != 0) {
          held.add(new HeldBytes(cell.path, space, cell.held, cell.heldCount));
        }
      }
    }
    return held;
  }

  private void correct(
      ExpectedBalance account,
      PathSpaceCounters cell,
      long bytes,
      long count,
      long time,
      Listener listener) {
    if (bytes != 0 || count != 0) {
      hold(account, cell, bytes, count, time);
      listener.corrected(time, cell.path, cell.space, bytes, count);
    }
  }

  private void hold(
      ExpectedBalance account, PathSpaceCounters cell, long bytes, long count, long time) {
    account.hold(bytes, count, failures.seen());
    cell.hold(bytes, count);
    cell.space.change(bytes, time, blocks.begun());
    if (bytes < 0) {
      blocks.prune(cell.space);
    }
  }
}
