package io.memtrace.system.cuda.checks;

import static io.memtrace.Direction.DEVICE_TO_DEVICE;
import static io.memtrace.Direction.DEVICE_TO_HOST;
import static io.memtrace.Direction.HOST_TO_DEVICE;
import static io.memtrace.Direction.HOST_TO_HOST;
import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;
import static io.memtrace.system.cuda.checks.Gpu.TOO_MUCH;
import static io.memtrace.system.cuda.checks.GpuLibrary.words;

import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Space;
import io.memtrace.Traffic;
import io.memtrace.system.cuda.checks.NativeChecks.Trial;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** CUDA's runtime and HIP, whose functions differ only in their prefix. */
final class NativeRuntimeChecks {
  private static final int TO_DEVICE = 1;
  private static final int TO_HOST = 2;
  private static final int DEFAULT = 4;

  private NativeRuntimeChecks() {}

  static void eachKindOfMemoryCountsOnceInItsSpace(Trial trial) {
    GpuLibrary gpu = trial.library();
    long device = gpu.get("Malloc", 1001);
    long ordered = gpu.get("MallocAsync", 20_002, 0);
    long managed = gpu.get("MallocManaged", 303, 1);
    long pinned = gpu.get("MallocHost", 44);
    long flagged = gpu.get("HostAlloc", 500, 0);
    held(trial.traffic(), FIRST, 2, 0, 21_003);
    held(trial.traffic(), Space.MANAGED, 1, 0, 303);
    held(trial.traffic(), Space.PINNED, 2, 0, 544);
    ok(gpu.call("Free", device));
    ok(gpu.call("Free", 0));
    ok(gpu.call("FreeAsync", ordered, 0));
    ok(gpu.call("Free", managed));
    ok(gpu.call("FreeHost", pinned));
    ok(gpu.call("FreeHost", flagged));
    held(trial.traffic(), FIRST, 2, 2, 0);
    held(trial.traffic(), Space.MANAGED, 1, 1, 0);
    held(trial.traffic(), Space.PINNED, 2, 2, 0);
  }

  static void pitchedMemoryCountsWithItsPadding(Trial trial) {
    GpuLibrary gpu = trial.library();
    ByteBuffer pitch = words(0);
    ByteBuffer box = words(0, 0, 0, 0);
    long area = gpu.get("MallocPitch", pitch, 100, 7);
    // On x86-64 the extent, a struct, follows the six arguments that go in registers.
    ok(gpu.call("Malloc3D", box, 0, 0, 0, 0, 0, 100, 3, 5));
    that(pitch.getLong(0) > 100, "padding");
    held(trial.traffic(), FIRST, 2, 0, 7 * pitch.getLong(0) + 15 * box.getLong(8));
    ok(gpu.call("Free", area));
    ok(gpu.call("Free", box.getLong(0)));
  }

  static void memoryIsOnTheCurrentDeviceAndFreedFromAny(Trial trial) {
    GpuLibrary gpu = trial.library();
    if (gpu.call("SetDevice", 1) != 0) {
      throw new Gpu.Unavailable("two devices");
    }
    long plain = gpu.get("Malloc", 111);
    long ordered = gpu.get("MallocAsync", 2000, 0);
    ok(gpu.call("SetDevice", 0));
    ok(gpu.call("Free", plain));
    held(trial.traffic(), Space.device(1), 2, 1, 2000);
    held(trial.traffic(), FIRST, 0, 0, 0);
    ok(gpu.call("Free", ordered));
  }

  static void aFailureCountsNoBytesAndStaysTheLastError(Trial trial) {
    GpuLibrary gpu = trial.library();
    equal(2, gpu.call("Malloc", words(0), TOO_MUCH));
    equal(2, gpu.call("GetLastError"));
    equal(2, gpu.call("MallocAsync", words(0), TOO_MUCH, 0));
    equal(2, gpu.call("GetLastError"));
    held(trial.traffic(), FIRST, 0, 0, 0);
  }

  static void copiesCountInTheDirectionThatTheyName(Trial trial) {
    GpuLibrary gpu = trial.library();
    long device = gpu.get("Malloc", 4096);
    long host = gpu.get("MallocHost", 4096);
    ok(gpu.call("Memcpy", device, host, 1, TO_DEVICE));
    ok(gpu.call(gpu.isHip() ? "Memcpy_spt" : "Memcpy_ptds", device, host, 20, TO_DEVICE));
    ok(gpu.call("Memcpy2DAsync", device, 64, host, 32, 30, 10, TO_DEVICE, 0));
    ok(gpu.call("MemcpyAsync", host, device, 4, TO_HOST, 0));
    ok(
        gpu.call(
            gpu.isHip() ? "MemcpyAsync_spt" : "MemcpyAsync_ptsz", host, device, 50, TO_HOST, 0));
    ByteBuffer box =
        words(0, 0, 0, 0, device, 32, 32, 5, 0, 0, 0, 0, host, 32, 32, 5, 20, 5, 6, TO_HOST);
    ok(gpu.call("Memcpy3D", box));
    ok(gpu.call("MemcpyPeer", device + 2048, 0, device, 0, 77));
    that(gpu.call("Memcpy", 0, host, 9, TO_DEVICE) != 0, "an error");
    copied(trial.traffic(), HOST_TO_DEVICE, 3, 321);
    copied(trial.traffic(), DEVICE_TO_HOST, 3, 654);
    copied(trial.traffic(), DEVICE_TO_DEVICE, 1, 77);
    ok(gpu.call("Free", device));
    ok(gpu.call("FreeHost", host));
  }

  static void aDefaultDirectionIsWorkedOutAndLeavesNoError(Trial trial) {
    GpuLibrary gpu = trial.library();
    long device = gpu.get("Malloc", 64);
    long pinned = gpu.get("MallocHost", 64);
    long managed = gpu.get("MallocManaged", 64, 1);
    ByteBuffer ordinary = words(0, 0);
    ok(gpu.call("Memcpy", device + 8, pinned, 1, DEFAULT));
    ok(gpu.call("Memcpy", device, device + 32, 2, DEFAULT));
    ok(gpu.call("Memcpy", pinned, ordinary, 3, DEFAULT));
    ok(gpu.call("Memcpy", managed, device, 4, DEFAULT));
    ok(gpu.call("Memcpy", ordinary, device, 5, DEFAULT));
    ok(gpu.call("GetLastError"));
    copied(trial.traffic(), HOST_TO_DEVICE, 1, 1);
    copied(trial.traffic(), DEVICE_TO_DEVICE, 1, 2);
    copied(trial.traffic(), HOST_TO_HOST, 1, 3);
    copied(trial.traffic(), Direction.UNKNOWN, 1, 4);
    copied(trial.traffic(), DEVICE_TO_HOST, 1, 5);
    ok(gpu.call("DeviceReset"));
  }

  static void aResetFreesWhatTheDeviceHolds(Trial trial) {
    GpuLibrary gpu = trial.library();
    gpu.get("Malloc", 100);
    gpu.get("MallocHost", 20);
    long ordered = gpu.get("MallocAsync", 3, 0);
    if (!gpu.isHip()) {
      Gpu.onNewThread(() -> ok(gpu.call("DeviceReset")));
      held(trial.traffic(), FIRST, 2, 0, 103);
    }
    ok(gpu.call("DeviceReset"));
    held(trial.traffic(), Space.PINNED, 1, 1, 0);
    if (!gpu.isHip()) {
      held(trial.traffic(), FIRST, 2, 1, 3);
      ok(gpu.call("Free", ordered));
    }
    held(trial.traffic(), FIRST, 2, 2, 0);
  }

  static void aLibrarysOwnThreadCountsToo(Trial trial) {
    GpuLibrary gpu = trial.library();
    long before = Memtrace.snapshot().liveBytes(FIRST);
    ByteBuffer address = words(0);
    ok(GpuLibrary.callAt(gpu.function(gpu.prefix + "Malloc"), true, address, 4321));
    equal(before + 4321, Memtrace.snapshot().liveBytes(FIRST));
    ok(gpu.call("Free", address.getLong(0)));
    equal(before, Memtrace.snapshot().liveBytes(FIRST));
  }

  static void threadsThatAreGivenEachOthersAddressesKeepTheirOwnFigures(Trial trial) {
    Stream.of(1, 2, 3)
        .map(size -> (Runnable) () -> churn(trial.library(), size))
        .map(work -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private static void churn(GpuLibrary gpu, int size) {
    Traffic own = new Traffic();
    try (Observation observing = own.observe()) {
      for (int round = 1; round <= 200; round++) {
        long address = gpu.get("Malloc", size);
        held(own, FIRST, round, round - 1, size);
        ok(gpu.call("Free", address));
        held(own, FIRST, round, round, 0);
      }
    }
  }
}
