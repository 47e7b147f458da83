package io.memtrace.system.cuda.checks;

import static io.memtrace.Direction.DEVICE_TO_DEVICE;
import static io.memtrace.Direction.DEVICE_TO_HOST;
import static io.memtrace.Direction.HOST_TO_DEVICE;
import static io.memtrace.Direction.HOST_TO_HOST;
import static io.memtrace.Space.PINNED;
import static io.memtrace.cuda.TracedDriver.cuCtxDestroy;
import static io.memtrace.cuda.TracedDriver.cuMemAlloc;
import static io.memtrace.cuda.TracedDriver.cuMemAllocHost;
import static io.memtrace.cuda.TracedDriver.cuMemFree;
import static io.memtrace.cuda.TracedDriver.cuMemcpy;
import static io.memtrace.cuda.TracedDriver.cuMemcpyDtoD;
import static io.memtrace.cuda.TracedDriver.cuMemcpyDtoH;
import static io.memtrace.cuda.TracedDriver.cuMemcpyHtoD;
import static io.memtrace.cuda.TracedDriver.cuMemcpyPeer;
import static io.memtrace.cuda.TracedRuntime.cudaDeviceReset;
import static io.memtrace.cuda.TracedRuntime.cudaFree;
import static io.memtrace.cuda.TracedRuntime.cudaMalloc;
import static io.memtrace.cuda.TracedRuntime.cudaMallocHost;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpy;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpyPeer;
import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.error;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;
import static io.memtrace.system.cuda.checks.Gpu.TOO_MUCH;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;

import io.memtrace.AllocationTotals;
import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.Traffic;
import io.memtrace.cuda.DeviceBuffer;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/**
 * Allocates, resizes, copies in each direction and frees on two devices: through each API, with
 * JCuda's exceptions off and on. It checks its {@code Traffic}; {@link TwoDevicesReport} checks its
 * recording. A host with one GPU plays both parts with it.
 */
public final class TwoDevices {
  private TwoDevices() {}

  public static void main(String[] arguments) {
    ok(JCudaDriver.cuInit(0));
    int second = Math.min(1, Gpu.count() - 1);
    for (boolean exceptions : new boolean[] {false, true}) {
      Gpu.setExceptions(exceptions);
      for (String api : List.of("runtime", "driver")) {
        Gpu gpu = new Gpu(new Traffic(), exceptions);
        try (Observation observing = gpu.traffic().observe();
            Scope all = Memtrace.scope(api + (exceptions ? " with exceptions" : ""))) {
          if (api.equals("runtime")) {
            throughRuntime(gpu, second);
          } else {
            throughDriver(gpu, second);
          }
        }
        checkTraffic(gpu.traffic(), second);
      }
    }
  }

  private static void throughRuntime(Gpu gpu, int second) {
    Pointer pinned = new Pointer();
    Pointer far = new Pointer();
    ok(JCuda.cudaSetDevice(0));
    DeviceBuffer near = DeviceBuffer.allocate(0);
    block(
        "allocate",
        () -> {
          near.resize(1000);
          ok(cudaMallocHost(pinned, 500));
          ok(JCuda.cudaSetDevice(second));
          ok(cudaMalloc(far, 30_000));
        });
    ok(JCuda.cudaSetDevice(0));
    block("resize", () -> near.resize(2000));
    block(
        "copy",
        () -> {
          ok(cudaMemcpy(pinned, Pointer.to(new byte[11]), 11, cudaMemcpyHostToHost));
          near.copyFrom(new byte[22]);
          ok(cudaMemcpyPeer(far, second, near.pointer(), 0, 33));
          ok(cudaMemcpy(pinned, far, 44, cudaMemcpyDeviceToHost));
        });
    block(
        "fail",
        () ->
            error(gpu, 2, "cudaErrorMemoryAllocation", () -> cudaMalloc(new Pointer(), TOO_MUCH)));
    block(
        "free",
        () -> {
          near.close();
          ok(cudaFree(far));
        });
    block("end", () -> ok(cudaDeviceReset()));
  }

  private static void throughDriver(Gpu gpu, int second) {
    CUdeviceptr pinned = new CUdeviceptr();
    CUdeviceptr small = new CUdeviceptr();
    CUdeviceptr near = new CUdeviceptr();
    CUdeviceptr far = new CUdeviceptr();
    CUcontext farContext = Gpu.createContext(second);
    CUcontext nearContext = Gpu.createContext(0);
    block(
        "allocate",
        () -> {
          ok(cuMemAlloc(small, 1000));
          ok(cuMemAllocHost(pinned, 500));
          ok(JCudaDriver.cuCtxSetCurrent(farContext));
          ok(cuMemAlloc(far, 30_000));
        });
    ok(JCudaDriver.cuCtxSetCurrent(nearContext));
    block(
        "resize",
        () -> {
          ok(cuMemAlloc(near, 2000));
          ok(cuMemcpyDtoD(near, small, 1000));
          ok(cuMemFree(small));
        });
    block(
        "copy",
        () -> {
          ok(cuMemcpy(pinned, pinned.withByteOffset(100), 11));
          ok(cuMemcpyHtoD(near, Pointer.to(new byte[22]), 22));
          ok(cuMemcpyPeer(far, farContext, near, nearContext, 33));
          ok(cuMemcpyDtoH(pinned, far, 44));
        });
    block(
        "fail",
        () ->
            error(
                gpu, 2, "CUDA_ERROR_OUT_OF_MEMORY", () -> cuMemAlloc(new CUdeviceptr(), TOO_MUCH)));
    block(
        "free",
        () -> {
          ok(cuMemFree(near));
          ok(cuMemFree(far));
        });
    block(
        "end",
        () -> {
          ok(cuCtxDestroy(nearContext));
          ok(cuCtxDestroy(farContext));
        });
  }

  private static void checkTraffic(Traffic traffic, int second) {
    if (second == 0) {
      equal(
          new AllocationTotals(3, 3, 33_000, 33_000, 0, 0, 33_000, true),
          traffic.allocations(FIRST));
    } else {
      equal(new AllocationTotals(2, 2, 3000, 3000, 0, 0, 3000, true), traffic.allocations(FIRST));
      equal(
          new AllocationTotals(1, 1, 30_000, 30_000, 0, 0, 30_000, true),
          traffic.allocations(Space.device(1)));
    }
    held(traffic, PINNED, 1, 1, 0);
    copied(traffic, HOST_TO_HOST, 1, 11);
    copied(traffic, HOST_TO_DEVICE, 1, 22);
    copied(traffic, DEVICE_TO_DEVICE, 2, 1033);
    copied(traffic, DEVICE_TO_HOST, 1, 44);
  }

  private static void block(String label, Runnable work) {
    try (Scope scope = Memtrace.scope(label)) {
      work.run();
    }
  }
}
