package io.memtrace.internal.probe;

import org.jspecify.annotations.Nullable;

/** Reads a GPU's memory usage. Providers are found by {@code ServiceLoader}. */
public interface DeviceProbe {
  /**
   * One device's usage, by all processes.
   *
   * @param device the device's ordinal
   * @param usedBytes its total minus its free memory
   */
  record Usage(int device, long usedBytes) {}

  /**
   * Reads the device that the calling thread works with. It is called on application threads only,
   * and must leave the driver as it was.
   *
   * @return the usage, or null if this thread has no device now
   */
  @Nullable Usage read();
}
