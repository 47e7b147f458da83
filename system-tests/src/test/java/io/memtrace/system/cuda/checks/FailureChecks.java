package io.memtrace.system.cuda.checks;

import static io.memtrace.cuda.TracedDriver.cuCtxDestroy;
import static io.memtrace.cuda.TracedDriver.cuMemAlloc;
import static io.memtrace.cuda.TracedDriver.cuMemFree;
import static io.memtrace.cuda.TracedRuntime.cudaDeviceReset;
import static io.memtrace.cuda.TracedRuntime.cudaMalloc;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.error;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.thrown;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;

import io.memtrace.AllocationTotals;
import io.memtrace.cuda.DeviceBuffer;
import io.memtrace.cuda.internal.DriverProbe;
import io.memtrace.internal.probe.DeviceProbe;
import io.memtrace.system.cuda.Simulator;
import java.util.List;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.runtime.JCuda;

/** Failures that only the simulated driver gives on demand. */
final class FailureChecks {
  private static final int ILLEGAL_ADDRESS = 700;
  private static final String ILLEGAL = "CUDA_ERROR_ILLEGAL_ADDRESS";

  private FailureChecks() {}

  static void aResizeWhoseCopyOrFreeFailsLeavesTheBufferWhole(Gpu gpu) {
    Gpu.requireSimulator();
    try (DeviceBuffer buffer = DeviceBuffer.allocate(8)) {
      buffer.copyFrom(new long[] {77});
      for (String function : List.of("cuMemcpy", "cuMemFree_v2")) {
        Simulator.failNext(function, ILLEGAL_ADDRESS);
        thrown(CudaException.class, () -> buffer.resize(16));
        long[] contents = new long[1];
        buffer.copyTo(contents);
        equal(
            List.of(77L, 8L, 8L),
            List.of(contents[0], buffer.size(), gpu.traffic().allocations(FIRST).liveBytes()));
      }
    }
    held(gpu.traffic(), FIRST, 3, 3, 0);
  }

  static void aBufferThatFailsToCloseCanBeClosedAgain(Gpu gpu) {
    Gpu.requireSimulator();
    DeviceBuffer buffer = DeviceBuffer.allocate(8);
    Simulator.failNext("cuMemFree_v2", ILLEGAL_ADDRESS);
    thrown(CudaException.class, buffer::close);
    held(gpu.traffic(), FIRST, 1, 0, 8);
    buffer.close();
    equal(new AllocationTotals(1, 1, 8, 8, 0, 0, 8, false), gpu.traffic().allocations(FIRST));
  }

  static void aFailedFreeOrDestroyReleasesNothing(Gpu gpu) {
    Gpu.requireSimulator();
    CUcontext context = Gpu.createContext(0);
    CUdeviceptr pointer = new CUdeviceptr();
    ok(cuMemAlloc(pointer, 8));
    Simulator.failNext("cuCtxDestroy_v2", ILLEGAL_ADDRESS);
    error(gpu, ILLEGAL_ADDRESS, ILLEGAL, () -> cuCtxDestroy(context));
    equal(true, gpu.traffic().allocations(FIRST).complete());
    Simulator.failNext("cuMemFree_v2", ILLEGAL_ADDRESS);
    error(gpu, ILLEGAL_ADDRESS, ILLEGAL, () -> cuMemFree(pointer));
    equal(new AllocationTotals(1, 0, 8, 0, 0, 8, 8, false), gpu.traffic().allocations(FIRST));
    ok(cuCtxDestroy(context));
    held(gpu.traffic(), FIRST, 1, 1, 0);
  }

  static void anAddressThatComesBackEndsTheAllocationThatAnUntracedCallFreed(Gpu gpu) {
    Gpu.requireSimulator();
    Pointer first = new Pointer();
    Pointer again = new Pointer();
    ok(cudaMalloc(first, 7));
    ok(JCuda.cudaFree(first));
    ok(cudaMalloc(again, 90));
    equal(first, again);
    equal(new AllocationTotals(2, 1, 97, 7, 0, 90, 90, true), gpu.traffic().allocations(FIRST));
  }

  static void aReadingThatIsRefusedInsideAStreamCallbackDoesNotStopLaterOnes(Gpu gpu) {
    Gpu.requireSimulator();
    DeviceProbe probe = new DriverProbe();
    ok(JCuda.cudaSetDevice(0));
    Simulator.failNext("cuMemGetInfo_v2", CUresult.CUDA_ERROR_NOT_PERMITTED);
    equal(null, probe.read());
    equal(0, probe.read().device());
  }

  static void afterAFaultTheProbeStopsAskingAndAResetStillFrees(Gpu gpu) {
    Gpu.requireSimulator();
    DeviceProbe probe = new DriverProbe();
    ok(cudaMalloc(new Pointer(), 8));
    Simulator.fault(ILLEGAL_ADDRESS);
    try {
      equal(null, probe.read());
      int calls = Simulator.calls();
      equal(null, probe.read());
      equal(calls, Simulator.calls());
      ok(cudaDeviceReset());
      held(gpu.traffic(), FIRST, 1, 1, 0);
    } finally {
      Simulator.fault(0);
    }
  }
}
