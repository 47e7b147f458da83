package io.memtrace.internal.jfr;

import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.probe.DeviceProbe;
import io.memtrace.internal.probe.Probes;
import io.memtrace.internal.probe.ReadingBudget;
import org.jspecify.annotations.Nullable;

/** The span of a block that is read. The device and the heap are read on its own thread only. */
final class ReadSpan extends TimedSpan {
  private final Probes probes;
  private final @Nullable ReadingBudget payer;
  private final Thread thread = Thread.currentThread();
  private long residentBefore = -1;
  private DeviceProbe.@Nullable Usage deviceBefore;
  private long heapBefore = -1;

  ReadSpan(PathNode path, Probes probes, @Nullable ReadingBudget payer, boolean fromBeginning) {
    super(path);
    this.probes = probes;
    this.payer = payer;
    if (fromBeginning) {
      long since = System.nanoTime();
      deviceBefore = probes.device();
      residentBefore = probes.peakResident();
      pay(since);
    }
  }

  @Override
  public void start(long parent) {
    super.start(parent);
    heapBefore = probes.heapAllocated();
  }

  @Override
  public void stop() {
    boolean ownThread = thread == Thread.currentThread();
    long heapAfter = ownThread && heapBefore >= 0 ? probes.heapAllocated() : -1;
    if (heapAfter >= 0) {
      event.readings |= ScopeEndEvent.HEAP;
      event.heapAllocated = heapAfter - heapBefore;
    }
    long since = System.nanoTime();
    readResident();
    if (ownThread) {
      readDevice();
    }
    pay(since);
  }

  private void readResident() {
    long residentAfter = probes.peakResident();
    if (residentAfter >= 0) {
      event.readings |= ScopeEndEvent.RESIDENT_AFTER;
      event.peakResidentAfter = residentAfter;
      if (residentBefore >= 0) {
        event.readings |= ScopeEndEvent.RESIDENT_BEFORE;
        event.peakResidentBefore = residentBefore;
      }
    }
  }

  private void readDevice() {
    DeviceProbe.Usage after = probes.device();
    if (after != null) {
      event.readings |= ScopeEndEvent.DEVICE_AFTER;
      event.device = after.device();
      event.deviceUsedAfter = after.usedBytes();
      if (deviceBefore != null && deviceBefore.device() == after.device()) {
        event.readings |= ScopeEndEvent.DEVICE_BEFORE;
        event.deviceUsedBefore = deviceBefore.usedBytes();
      }
    }
  }

  private void pay(long since) {
    if (payer != null) {
      payer.spent(System.nanoTime() - since);
    }
  }
}
