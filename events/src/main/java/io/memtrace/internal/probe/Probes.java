package io.memtrace.internal.probe;

import io.memtrace.internal.guard.AddressTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The probes that work in this process. One that throws is dropped, and its readings are absent.
 */
public final class Probes {
  private volatile @Nullable HostProbe host;
  private volatile @Nullable DeviceProbe device;
  private volatile @Nullable LongSupplier heap;

  /** Linux lets its own peak fall a little after an unmap. */
  private final AtomicLong highestResident = new AtomicLong(HostProbe.UNKNOWN);

  /** By the device's number. */
  private final AddressTable<DeviceProbe.Usage> unreported = new AddressTable<>();

  Probes(@Nullable HostProbe host, @Nullable DeviceProbe device, @Nullable LongSupplier heap) {
    this.host = host;
    this.device = device;
    this.heap = heap;
  }

  /** Looks for the probes, which takes some milliseconds. */
  public static Probes find() {
    Probes probes = new Probes(findHost(), provider(DeviceProbe.class), findHeap());
    // Whatever the first reading links must not be left to a report.
    probes.heapAllocated();
    probes.peakResident();
    return probes;
  }

  /** The process's peak resident size, which never falls, or {@link HostProbe#UNKNOWN}. */
  public long peakResident() {
    long peak = readHost(true);
    long highest = highestResident.get();
    while (peak > highest && !highestResident.compareAndSet(highest, peak)) {
      highest = highestResident.get();
    }
    return peak < 0 ? HostProbe.UNKNOWN : Math.max(peak, highest);
  }

  /** The process's resident size now, or {@link HostProbe#UNKNOWN}. */
  public long resident() {
    return readHost(false);
  }

  /** The usage of the calling application thread's device, if it has one. */
  public DeviceProbe.@Nullable Usage device() {
    DeviceProbe probe = device;
    try {
      DeviceProbe.Usage usage = probe == null ? null : probe.read();
      if (usage != null) {
        unreported.put(usage.device(), usage);
      }
      return usage;
    } catch (RuntimeException | LinkageError broken) {
      device = null;
      return null;
    }
  }

  /** Hands out the latest usage of each device that was read since it was last handed out. */
  public List<DeviceProbe.Usage> takeUnreported() {
    List<DeviceProbe.Usage> usages = new ArrayList<>();
    for (AddressTable.Entry<DeviceProbe.Usage> entry : unreported.entries()) {
      unreported.remove(entry);
      usages.add(entry.value);
    }
    return usages;
  }

  /** The heap bytes that the calling thread has allocated, or a negative number. */
  public long heapAllocated() {
    LongSupplier counter = heap;
    try {
      return counter == null ? -1 : counter.getAsLong();
    } catch (RuntimeException unsupported) {
      heap = null;
      return -1;
    }
  }

  private long readHost(boolean peak) {
    HostProbe probe = host;
    try {
      return probe == null ? HostProbe.UNKNOWN : peak ? probe.peakResident() : probe.resident();
    } catch (RuntimeException | LinkageError broken) {
      host = null;
      return HostProbe.UNKNOWN;
    }
  }

  private static @Nullable HostProbe findHost() {
    HostProbe provided = provider(HostProbe.class);
    if (provided != null) {
      return provided;
    }
    String system = System.getProperty("os.name", "");
    if (system.startsWith("Windows")) {
      return WorkingSetProbe.find();
    }
    HostProbe proc = findProc();
    if (proc != null && proc.peakResident() != HostProbe.UNKNOWN) {
      return proc;
    }
    // Some sandboxes have a /proc that gives the size but not its peak.
    HostProbe rusage = RusageProbe.find(system);
    return rusage != null ? rusage : proc;
  }

  private static @Nullable HostProbe findProc() {
    try {
      return new ProcStatusProbe("/proc/self/status");
    } catch (IOException | SecurityException noProc) {
      return null;
    }
  }

  private static @Nullable LongSupplier findHeap() {
    try {
      return new HeapCounter();
    } catch (RuntimeException | LinkageError noManagement) {
      return null;
    }
  }

  private static <T> @Nullable T provider(Class<T> service) {
    try {
      return ServiceLoader.load(service, service.getClassLoader()).findFirst().orElse(null);
    } catch (ServiceConfigurationError | RuntimeException | LinkageError broken) {
      return null;
    }
  }
}
