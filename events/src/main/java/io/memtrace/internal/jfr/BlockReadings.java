package io.memtrace.internal.jfr;

import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.probe.DeviceProbe;
import io.memtrace.internal.probe.Probes;
import io.memtrace.internal.probe.ReadingBudget;
import io.memtrace.internal.probe.ReadingBudget.Turn;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Decides which blocks are read, and writes the periodic reading. */
final class BlockReadings {
  private final ReadingBudget budget = new ReadingBudget(System::nanoTime);
  private final Probes probes = Probes.find();

  void recordingStarted() {
    budget.recordingStarted();
  }

  /** The span of a block, which is read from its beginning or, if it is too late, at its end. */
  TimedSpan open(PathNode path, long calls, boolean fromBeginning) {
    Turn turn =
        switch (BlocksSetting.current()) {
          case ALL -> Turn.FREE;
          case NONE -> Turn.NONE;
          case BUDGET -> budget.take(path.quota(), calls);
        };
    if (turn == Turn.NONE) {
      return new TimedSpan(path);
    }
    @Nullable ReadingBudget payer = turn == Turn.WITHIN_BUDGET ? budget : null;
    return new ReadSpan(path, probes, payer, fromBeginning);
  }

  /** Writes the resident size, with one event for each device that was read since the last time. */
  void sample(Identity identity) {
    budget.tick();
    if (!new ReadingEvent().isEnabled()) {
      return;
    }
    Iterator<DeviceProbe.Usage> devices = probes.takeUnreported().iterator();
    do {
      ReadingEvent event = new ReadingEvent();
      event.copy = identity.copy();
      event.resident = Math.max(0, probes.resident());
      event.peakResident = Math.max(0, probes.peakResident());
      if (devices.hasNext()) {
        DeviceProbe.Usage usage = devices.next();
        event.deviceRead = true;
        event.device = usage.device();
        event.deviceUsed = usage.usedBytes();
      }
      event.commit();
    } while (devices.hasNext());
  }
}
