package io.memtrace.cuda.internal;

import io.memtrace.internal.probe.DeviceProbe;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usage of the calling thread's device. This class links without JCuda, and touches none
 * of it until the program has.
 */
public final class DriverProbe implements DeviceProbe {
  private final DriverPresence presence = new DriverPresence();
  private volatile @Nullable DeviceUsage usage;

  /** For {@code ServiceLoader}. */
  public DriverProbe() {}

  @Override
  public @Nullable Usage read() {
    DeviceUsage reader = usage;
    if (reader == null) {
      if (!presence.isInUse()) {
        return null;
      }
      reader = new DeviceUsage();
      usage = reader;
    }
    return reader.read();
  }
}
