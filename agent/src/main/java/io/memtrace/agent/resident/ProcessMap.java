package io.memtrace.agent.resident;

import static io.memtrace.agent.resident.Breakdown.UNKNOWN;

import io.memtrace.agent.natives.NativeReadings;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.util.List;

/** Reads this process's breakdown, for one thread at a time. */
public final class ProcessMap {
  private final SmapsReader reader = new SmapsReader();
  private final JvmFigures jvm = new JvmFigures();
  private final Range heap;
  private final Pages pages;

  public ProcessMap(Instrumentation instrumentation, long pageSize) {
    heap = HeapAddresses.find(instrumentation);
    pages = new PageTable(pageSize);
  }

  /**
   * Takes one reading.
   *
   * @param trackedFiles the mappings of {@code mapped:file}, in order of their addresses
   * @throws IOException if the system has no such map
   */
  public Breakdown read(List<Range> trackedFiles) throws IOException {
    List<Region> regions;
    try (InputStream smaps = new FileInputStream("/proc/self/smaps")) {
      regions = reader.read(smaps);
    }
    NativeReadings.Malloc malloc = NativeReadings.malloc();
    Claims claims =
        new Claims(
            heap,
            jvm.stackSize(),
            jvm.metaspace(),
            malloc == null ? UNKNOWN : malloc.inArenas(),
            malloc == null ? UNKNOWN : malloc.mapped(),
            NativeReadings.residentMappings(),
            trackedFiles);
    return Classifier.classify(regions, claims, pages);
  }
}
