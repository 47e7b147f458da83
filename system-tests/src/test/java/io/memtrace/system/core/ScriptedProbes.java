package io.memtrace.system.core;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.internal.probe.DeviceProbe;
import io.memtrace.internal.probe.HostProbe;

/** A program that sets what its own probes read, in KiB, as it goes. */
public final class ScriptedProbes implements HostProbe, DeviceProbe {
  private static volatile long host = 184_852;
  private static volatile long device = -1;

  public static void main(String[] arguments) {
    try (Scope run = Memtrace.scope("run")) {
      device = 317_440;
      try (Scope load = Memtrace.scope("load")) {
        phase("open", 390_820, 317_440);
        phase("read", 404_700, 317_440);
        device = 319_488;
        phase("materials", 404_700, 319_488);
        host = 406_644;
        try (Scope physics = Memtrace.scope("physics")) {
          phase("model", 406_644, 319_488);
          host = 407_088;
        }
      }
      phase("core", 407_088, 319_488);
      host = 732_772;
    }
  }

  private static void phase(String label, long hostAtEnd, long deviceAtEnd) {
    try (Scope phase = Memtrace.scope(label)) {
      host = hostAtEnd;
      device = deviceAtEnd;
    }
  }

  /** The odd bytes show that sizes are subtracted first and truncated afterwards. */
  @Override
  public long peakResident() {
    return host * 1024 + 1000;
  }

  @Override
  public long resident() {
    return peakResident();
  }

  @Override
  public Usage read() {
    return device < 0 ? null : new Usage(0, device * 1024);
  }
}
