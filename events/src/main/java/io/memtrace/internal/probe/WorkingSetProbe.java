package io.memtrace.internal.probe;

import org.jspecify.annotations.Nullable;

/** Reads the working set, which is Windows' name for the resident size. */
final class WorkingSetProbe implements HostProbe {
  /** The handle that stands for the calling process. */
  private static final long THIS_PROCESS = -1;

  /** {@code PROCESS_MEMORY_COUNTERS} is two 32-bit numbers in one word, then eight sizes. */
  private static final int WORDS = 9;

  private static final int PEAK = 1;
  private static final int CURRENT = 2;

  private final SystemFunction getProcessMemoryInfo;

  WorkingSetProbe(SystemFunction getProcessMemoryInfo) {
    this.getProcessMemoryInfo = getProcessMemoryInfo;
  }

  /** Null without JNA. Every process has kernel32 loaded, so no folder is searched for it. */
  static @Nullable HostProbe find() {
    SystemFunction function = JnaFunction.find("kernel32", "K32GetProcessMemoryInfo");
    return function == null ? null : new WorkingSetProbe(function);
  }

  @Override
  public long peakResident() {
    return read(PEAK);
  }

  @Override
  public long resident() {
    return read(CURRENT);
  }

  private long read(int word) {
    long[] counters = new long[WORDS];
    boolean filled = getProcessMemoryInfo.call(THIS_PROCESS, counters, WORDS * Long.BYTES) != 0;
    return filled && counters[word] > 0 ? counters[word] : UNKNOWN;
  }
}
