package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;
import static io.memtrace.system.cuda.checks.GpuLibrary.callAt;
import static io.memtrace.system.cuda.checks.GpuLibrary.text;
import static io.memtrace.system.cuda.checks.GpuLibrary.words;

import io.memtrace.Direction;
import io.memtrace.Space;
import io.memtrace.system.cuda.checks.NativeChecks.Trial;
import java.nio.ByteBuffer;

/** The driver's API, as a native library imports it or looks it up. */
final class NativeDriverChecks {
  private NativeDriverChecks() {}

  static void destroyingAContextFreesAllButItsPools(Trial trial) {
    GpuLibrary gpu = trial.library();
    long other = gpu.get("CtxCreate_v2", 0, 0);
    gpu.get("MemAlloc_v2", 7);
    long context = gpu.get("CtxCreate_v2", 0, 0);
    ByteBuffer pitch = words(0);
    gpu.get("MemAllocPitch_v2", pitch, 100, 3, 4);
    gpu.get("MemAllocManaged", 50, 1);
    gpu.get("MemAllocHost_v2", 600);
    long pooled = gpu.get("MemAllocAsync_ptsz", 80, 0);
    held(trial.traffic(), FIRST, 3, 0, 87 + 3 * pitch.getLong(0));
    ok(gpu.call("CtxDestroy_v2", context));
    held(trial.traffic(), FIRST, 3, 1, 87);
    held(trial.traffic(), Space.MANAGED, 1, 1, 0);
    held(trial.traffic(), Space.PINNED, 1, 1, 0);
    ok(gpu.call("MemFreeAsync_ptsz", pooled, 0));
    ok(gpu.call("CtxDestroy_v2", other));
    held(trial.traffic(), FIRST, 3, 3, 0);
  }

  static void onlyTheLastReleaseOfAPrimaryContextFrees(Trial trial) {
    GpuLibrary gpu = trial.library();
    gpu.get("DevicePrimaryCtxRetain", 0);
    ok(gpu.call("CtxSetCurrent", gpu.get("DevicePrimaryCtxRetain", 0)));
    gpu.get("MemAlloc_v2", 123);
    ok(gpu.call("DevicePrimaryCtxRelease_v2", 0));
    held(trial.traffic(), FIRST, 1, 0, 123);
    ok(gpu.call("DevicePrimaryCtxRelease_v2", 0));
    held(trial.traffic(), FIRST, 1, 1, 0);
  }

  static void countingCreatesNoContext(Trial trial) {
    GpuLibrary gpu = trial.library();
    equal(201, gpu.call("MemAlloc_v2", words(0), 8));
    long context = gpu.get("CtxCreate_v2", 0, 0);
    gpu.get("MemAlloc_v2", 8);
    that(!Gpu.isPrimaryActive(0), "no primary context");
    ok(gpu.call("CtxDestroy_v2", context));
  }

  static void memoryFromAStreamIsOnThatStreamsDevice(Trial trial) {
    Space second = Gpu.requireSecond();
    GpuLibrary gpu = trial.library();
    long far = gpu.get("CtxCreate_v2", 0, 1);
    long stream = gpu.get("StreamCreate", 0);
    long near = gpu.get("CtxCreate_v2", 0, 0);
    long address = gpu.get("MemAllocAsync_ptsz", 55, stream);
    held(trial.traffic(), second, 1, 0, 55);
    ok(gpu.call("MemFreeAsync_ptsz", address, stream));
    ok(gpu.call("CtxDestroy_v2", near));
    ok(gpu.call("CtxDestroy_v2", far));
  }

  static void aFailedFreeLeavesTheBytesLive(Trial trial) {
    GpuLibrary gpu = trial.library();
    long context = gpu.get("CtxCreate_v2", 0, 0);
    long address = gpu.get("MemAlloc_v2", 99);
    equal(1, gpu.call("MemFreeHost", address));
    held(trial.traffic(), FIRST, 1, 0, 99);
    ok(gpu.call("MemFree_v2", address));
    held(trial.traffic(), FIRST, 1, 1, 0);
    ok(gpu.call("CtxDestroy_v2", context));
  }

  static void copiesCountByDirection(Trial trial) {
    GpuLibrary gpu = trial.library();
    long context = gpu.get("CtxCreate_v2", 0, 0);
    long device = gpu.get("MemAlloc_v2", 1024);
    long host = gpu.get("MemAllocHost_v2", 1024);
    ok(gpu.call("MemcpyHtoD_v2_ptds", device, host, 1));
    ok(gpu.call("Memcpy", device, host, 20));
    that(GpuLibrary.keptErrno() || !Gpu.isSimulated(), "errno as it was");
    ok(gpu.call("MemcpyDtoHAsync_v2", host, device, 3, 0));
    ok(gpu.call("Memcpy2D_v2", words(0, 0, 4, 0, device, 0, 16, 0, 0, 1, host, 0, 0, 16, 10, 4)));
    ok(gpu.call("MemcpyDtoD_v2", device + 512, device, 5));
    copied(trial.traffic(), Direction.HOST_TO_DEVICE, 2, 21);
    copied(trial.traffic(), Direction.DEVICE_TO_HOST, 2, 43);
    copied(trial.traffic(), Direction.DEVICE_TO_DEVICE, 1, 5);
    ok(gpu.call("CtxDestroy_v2", context));
  }

  static void aFunctionThatIsLookedUpCounts(Trial trial) {
    GpuLibrary gpu = trial.library();
    long context = gpu.get("CtxCreate_v2", 0, 0);
    ok(callAt(lookUp(gpu, 12_000), false, words(0), 30));
    ok(GpuLibrary.load("libcuda.so.1", "cu").call("MemAlloc_v2", words(0), 4));
    held(trial.traffic(), FIRST, 2, 0, 34);
    ok(gpu.call("CtxDestroy_v2", context));
  }

  static void aRuntimeThatAConstructorStartedCounts(Trial trial) {
    GpuLibrary early = GpuLibrary.load("libgpu-early.so", "call_cuda");
    ok(early.call("Free", early.get("Malloc", 808)));
    early.get("Malloc", 9);
    held(trial.traffic(), FIRST, 2, 1, 9);
    ok(early.call("DeviceReset"));
  }

  static void aVersionWithAnotherSignatureIsLeftAlone(Trial trial) {
    Gpu.requireSimulator();
    GpuLibrary gpu = trial.library();
    equal(lookUp(gpu, 3020), lookUp(gpu, 14_000));
    // The simulation has one function for both, and a hook would stand between.
    long unhooked = lookUp(gpu, 2000);
    equal(unhooked, lookUp(gpu, 99_000));
    that(
        Math.abs(unhooked - GpuLibrary.load("libcuda.so.1", "cu").function("cuInit")) < 1 << 15,
        "the driver's own function");
  }

  private static long lookUp(GpuLibrary gpu, int version) {
    ByteBuffer function = words(0);
    ok(gpu.call("GetProcAddress_v2", text("cuMemAlloc"), function, version, 0, 0));
    return function.getLong(0);
  }
}
