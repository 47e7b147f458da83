package io.memtrace.internal.probe;

/** Reads the process's resident size. A provider found by {@code ServiceLoader} comes first. */
public interface HostProbe {
  /** Stands for a size that could not be read. */
  long UNKNOWN = -1;

  /** The highest resident size so far, in bytes, or {@link #UNKNOWN}. Called on any thread. */
  long peakResident();

  /** The resident size now, in bytes, or {@link #UNKNOWN}. Called on any thread. */
  long resident();
}
