package io.memtrace.system.cuda.checks;

import static io.memtrace.Space.MANAGED;
import static io.memtrace.Space.PINNED;
import static io.memtrace.cuda.TracedDriver.cuCtxDestroy;
import static io.memtrace.cuda.TracedDriver.cuDevicePrimaryCtxRelease;
import static io.memtrace.cuda.TracedDriver.cuDevicePrimaryCtxReset;
import static io.memtrace.cuda.TracedDriver.cuMemAlloc;
import static io.memtrace.cuda.TracedDriver.cuMemAllocAsync;
import static io.memtrace.cuda.TracedDriver.cuMemAllocHost;
import static io.memtrace.cuda.TracedDriver.cuMemAllocManaged;
import static io.memtrace.cuda.TracedDriver.cuMemFree;
import static io.memtrace.cuda.TracedRuntime.cudaDeviceReset;
import static io.memtrace.cuda.TracedRuntime.cudaMalloc;
import static io.memtrace.cuda.TracedRuntime.cudaMallocHost;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.outcome;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;

import io.memtrace.Space;
import java.util.List;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/** Ending a context. Each check asks both memtrace and the driver what is left. */
final class ContextChecks {
  private ContextChecks() {}

  static void destroyingAContextFreesItsOwnMemoryOnly(Gpu gpu) {
    CUcontext kept = Gpu.createContext(0);
    CUdeviceptr survivor = new CUdeviceptr();
    ok(cuMemAlloc(survivor, 7));
    CUcontext doomed = Gpu.createContext(0);
    List<CUdeviceptr> own = allocateEachKind();
    ok(cuCtxDestroy(doomed));
    left(gpu, own, false, 7);
    that(exists(survivor), "the other context's memory");
    ok(cuCtxDestroy(kept));
  }

  static void streamOrderedMemoryOutlivesItsContext(Gpu gpu) {
    CUcontext kept = Gpu.createContext(0);
    CUcontext doomed = Gpu.createContext(0);
    CUdeviceptr pooled = new CUdeviceptr();
    ok(cuMemAllocAsync(pooled, 7, new CUstream()));
    ok(JCudaDriver.cuCtxSynchronize());
    ok(cuCtxDestroy(doomed));
    held(gpu.traffic(), FIRST, 1, 0, 7);
    ok(cuMemFree(pooled));
    held(gpu.traffic(), FIRST, 1, 1, 0);
    ok(cuCtxDestroy(kept));
  }

  static void aRuntimeResetFreesThePrimaryContextsMemoryOnly(Gpu gpu) {
    CUcontext kept = Gpu.createContext(0);
    ok(cuMemAlloc(new CUdeviceptr(), 7));
    ok(JCuda.cudaSetDevice(0));
    List<CUdeviceptr> own = allocateEachKind();
    ok(cudaDeviceReset());
    ok(JCudaDriver.cuCtxSetCurrent(kept));
    left(gpu, own, false, 7);
    ok(cuCtxDestroy(kept));
  }

  static void aRuntimeResetFreesNothingOnAThreadWithNoContext(Gpu gpu) {
    ok(JCuda.cudaSetDevice(0));
    List<CUdeviceptr> own = allocateEachKind();
    Gpu.onNewThread(() -> ok(cudaDeviceReset()));
    left(gpu, own, true, 0);
  }

  static void aRuntimeResetFreesAPrimaryContextThatOnlyTheDriverApiHasUsed(Gpu gpu) {
    Gpu.retainPrimary(0);
    List<CUdeviceptr> own = allocateEachKind();
    ok(cudaDeviceReset());
    try {
      left(gpu, own, false, 0);
    } finally {
      ok(cuDevicePrimaryCtxRelease(Gpu.device(0)));
    }
  }

  static void aRuntimeResetSparesTheOtherDevice(Gpu gpu) {
    Space second = Gpu.requireSecond();
    ok(JCuda.cudaSetDevice(1));
    ok(cudaMalloc(new Pointer(), 7));
    ok(cudaMallocHost(new Pointer(), 9));
    ok(JCuda.cudaSetDevice(0));
    ok(cudaDeviceReset());
    held(gpu.traffic(), second, 1, 0, 7);
    held(gpu.traffic(), PINNED, 1, 0, 9);
  }

  static void aRuntimeResetFreesNothingWhileAContextOfTheProgramsOwnIsCurrent(Gpu gpu) {
    ok(JCuda.cudaSetDevice(0));
    ok(cudaMalloc(new Pointer(), 7));
    CUcontext context = Gpu.createContext(0);
    List<CUdeviceptr> own = allocateEachKind();
    ok(cudaDeviceReset());
    left(gpu, own, true, 7);
    ok(cuCtxDestroy(context));
  }

  static void aPrimaryResetFreesThePrimaryContextsMemoryOnly(Gpu gpu) {
    CUcontext kept = Gpu.createContext(0);
    ok(cuMemAlloc(new CUdeviceptr(), 7));
    Gpu.retainPrimary(0);
    List<CUdeviceptr> own = allocateEachKind();
    ok(cuDevicePrimaryCtxReset(Gpu.device(0)));
    ok(JCudaDriver.cuCtxSetCurrent(kept));
    left(gpu, own, false, 7);
    ok(cuDevicePrimaryCtxRelease(Gpu.device(0)));
    ok(cuCtxDestroy(kept));
  }

  /** Its name sorts it first, before the runtime has taken a reference of its own. */
  static void aPrimaryContextsMemoryGoesWithItsLastReleaseOnly(Gpu gpu) {
    Gpu.retainPrimary(0);
    Gpu.retainPrimary(0);
    List<CUdeviceptr> own = allocateEachKind();
    ok(cuDevicePrimaryCtxRelease(Gpu.device(0)));
    left(gpu, own, true, 0);
    ok(cuDevicePrimaryCtxRelease(Gpu.device(0)));
    left(gpu, own, false, 0);
    equal(false, Gpu.isPrimaryActive(0));
  }

  static void countingAnAllocationCreatesNoPrimaryContext(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    left(gpu, allocateEachKind(), true, 0);
    equal(false, Gpu.isPrimaryActive(0));
    ok(cuCtxDestroy(context));
  }

  private static List<CUdeviceptr> allocateEachKind() {
    List<CUdeviceptr> all = List.of(new CUdeviceptr(), new CUdeviceptr(), new CUdeviceptr());
    ok(cuMemAlloc(all.get(0), 100));
    ok(cuMemAllocManaged(all.get(1), 200, 1));
    ok(cuMemAllocHost(all.get(2), 300));
    return all;
  }

  private static void left(Gpu gpu, List<CUdeviceptr> each, boolean live, long otherBytes) {
    equal(List.of(live, live, live), each.stream().map(ContextChecks::exists).toList());
    equal(
        live ? List.of(otherBytes + 100, 200L, 300L) : List.of(otherBytes, 0L, 0L),
        Stream.of(FIRST, MANAGED, PINNED)
            .map(space -> gpu.traffic().allocations(space).liveBytes())
            .toList());
  }

  private static boolean exists(CUdeviceptr pointer) {
    Pointer type = Pointer.to(new int[1]);
    int attribute = CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
    return outcome(() -> JCudaDriver.cuPointerGetAttribute(type, attribute, pointer))
        .equals("returned 0");
  }
}
