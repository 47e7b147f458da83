package io.memtrace.agent.cuda;

import io.memtrace.internal.probe.DeviceProbe.Usage;
import org.jspecify.annotations.Nullable;

/** The C library's functions for CUDA and HIP. */
final class NativeGpu {
  private static final int DEVICE_BITS = 10;

  private static boolean on;

  private NativeGpu() {}

  /** Has the scans that follow patch CUDA's and HIP's functions too, if that is possible. */
  static boolean turnOn() {
    if (hook()) {
      // The first call of a native method looks it up, which a report must not do.
      packedUsage();
      on = true;
    }
    return on;
  }

  /** The usage of the calling thread's device, or null if it has none or the option is off. */
  static @Nullable Usage usage() {
    long packed = on ? packedUsage() : -1;
    return packed < 0
        ? null
        : new Usage((int) packed & ((1 << DEVICE_BITS) - 1), packed >> DEVICE_BITS);
  }

  private static native boolean hook();

  private static native long packedUsage();
}
