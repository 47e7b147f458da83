package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.exactness.WarningMessages;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
import org.jspecify.annotations.Nullable;

/**
 * Replays the events that tell of a call to the library. Paths follow all of them, and blocks only
 * those inside the window.
 */
final class PerCallReplay {
  private final ReplayTree tree;
  private final OpenBlocks blocks;
  private final LiveBytesReplay liveBytes;
  private final FailureLog failures;
  private final FailureHolders holders;
  private final Listeners listeners;
  private long misused;
  private @Nullable ScopePath firstMisused;

  /** Whether the window has had one. */
  boolean sawAllocation;

  PerCallReplay(
      ReplayTree tree,
      OpenBlocks blocks,
      LiveBytesReplay liveBytes,
      FailureLog failures,
      FailureHolders holders,
      Listeners listeners) {
    this.tree = tree;
    this.blocks = blocks;
    this.liveBytes = liveBytes;
    this.failures = failures;
    this.holders = holders;
    this.listeners = listeners;
  }

  Handler handlerOf(EventKind kind) {
    return switch (kind) {
      case SCOPE_BEGIN -> new Begin();
      case SCOPE_END -> new End();
      case ALLOCATION -> new Allocate();
      case FREE -> new Free();
      case COPY -> Handler.of(this::copy);
      case ALLOCATION_FAILED -> Handler.of(this::failToAllocate);
      case FREE_FAILED -> Handler.of(this::failToFree);
      default -> throw new IllegalArgumentException(kind + " tells of no call");
    };
  }

  void warnOfMisuse(WarningMessages warnings) {
    if (firstMisused != null) {
      warnings.addMisuse(misused, firstMisused);
    }
  }

  private final class Begin extends Handler {
    @Override
    void handle(Event event) {
      ReplayPath path = tree.path(event.path());
      path.expectedCalls++;
      path.calls++;
      if (listeners.inWindow) {
        blocks.begin(event, path);
        listeners.blockBegan(event);
      }
    }
  }

  private final class End extends Handler {
    @Override
    void handle(Event event) {
      if (!listeners.inWindow) {
        return;
      }
      boolean isMisused = event.is(Field.MISUSED);
      ReplayBlock block = blocks.end(event, tree.path(event.path()), isMisused || misused > 0);
      if (block == null) {
        return;
      }
      if (isMisused && misused++ == 0) {
        firstMisused = block.path.name;
      }
      if (event.is(Field.READINGS)) {
        addReadings(event, block);
      }
      listeners.blockEnded(block, event.time());
    }
  }

  private final class Allocate extends Handler {
    @Override
    void handle(Event event) {
      ExpectedBalance expected = tree.expected(event.path(), event.space());
      PathSpaceCounters holder = liveBytes.allocate(event, expected);
      if (listeners.inWindow) {
        sawAllocation = true;
        blocks.allocate(event.block(), holder.space, event.bytes());
        listeners.changed(event, expected, holder);
      }
    }
  }

  private final class Free extends Handler {
    @Override
    void handle(Event event) {
      ExpectedBalance freeing = tree.expected(event.path(), event.space());
      PathSpaceCounters holder = liveBytes.free(event, freeing, ownerOf(event));
      if (listeners.inWindow) {
        blocks.free(event.block(), event.get(Field.OWNER_BLOCK), holder.space, event.bytes());
        listeners.changed(event, freeing, holder);
      }
    }
  }

  private void addReadings(Event end, ReplayBlock block) {
    MeasuredValues<Reading> readings = ReadingTotals.ofBlock(end);
    ReplayPath path = tree.path(end.path());
    block.readings = readings;
    path.readings = path.readings != null ? path.readings : new ReadingTotals();
    path.readings.add(readings, block.serial != 0);
    if (readings.has(Reading.GPU_USAGE)) {
      long used = readings.orZero(Reading.GPU_USAGE);
      Gauge usage = Gauge.ofDevice(end.get(Field.DEVICE), end.time(), used);
      listeners.tell(listener -> listener.deviceRead(usage));
    }
  }

  private void copy(Event event) {
    ReplayPath path = tree.path(event.path());
    int direction = (int) event.get(Field.DIRECTION);
    path.expectedCopies = CopyCounters.add(path.expectedCopies, direction, 1, event.bytes());
    path.copies = CopyCounters.add(path.copies, direction, 1, event.bytes());
    if (listeners.inWindow) {
      blocks.copy(event.block(), direction, event.bytes());
      listeners.tell(listener -> listener.copied(event, path.name, Direction.ALL.get(direction)));
    }
  }

  private void failToAllocate(Event event) {
    ExpectedBalance expected = tree.expected(event.path(), event.space());
    ReplaySpace space = expected.counters.space;
    expected.failedAllocations += space.info.totalsOnly() ? 0 : 1;
    if (listeners.inWindow) {
      failures.add(event.time(), expected.counters.path, space, event.bytes(), holders);
      listeners.tell(listener -> listener.allocationFailed(event.time(), space));
    }
  }

  private void failToFree(Event event) {
    ExpectedBalance owner = ownerOf(event);
    owner.failedFrees++;
    owner.counters.space.complete = false;
  }

  private ExpectedBalance ownerOf(Event free) {
    return tree.expected((int) free.get(Field.OWNER_PATH), free.space());
  }
}
