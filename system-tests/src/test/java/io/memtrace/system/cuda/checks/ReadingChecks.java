package io.memtrace.system.cuda.checks;

import static io.memtrace.cuda.TracedDriver.cuCtxDestroy;
import static io.memtrace.cuda.TracedDriver.cuMemAllocAsync;
import static io.memtrace.cuda.TracedDriver.cuMemFreeAsync;
import static io.memtrace.cuda.TracedDriver.cuMemcpyAsync;
import static io.memtrace.cuda.TracedRuntime.cudaDeviceReset;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.error;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;
import static io.memtrace.system.cuda.checks.Gpu.TOO_MUCH;

import io.memtrace.cuda.internal.DriverProbe;
import io.memtrace.internal.probe.DeviceProbe;
import java.util.Arrays;
import java.util.Locale;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/** The device probe. */
final class ReadingChecks {
  private static final long MIB = 1 << 20;

  private ReadingChecks() {}

  static void aReadingSeesMemoryThatNobodyReported(Gpu gpu) {
    DeviceProbe probe = new DriverProbe();
    ok(JCuda.cudaSetDevice(0));
    long before = probe.read().usedBytes();
    ok(JCuda.cudaMalloc(new Pointer(), 256 * MIB));
    long rise = probe.read().usedBytes() - before;
    that(rise >= 256 * MIB && rise < 320 * MIB, "a rise of about 256 MiB, not " + rise);
  }

  static void aReadingIsOfTheThreadsDevice(Gpu gpu) {
    Gpu.requireSecond();
    ok(JCuda.cudaSetDevice(1));
    equal(1, new DriverProbe().read().device());
  }

  static void aThreadWithNoContextIsNotReadAndGetsNone(Gpu gpu) {
    equal(null, new DriverProbe().read());
    equal(new CUcontext(), Gpu.currentContext());
    equal(false, Gpu.isPrimaryActive(0));
  }

  static void aReadingAfterAResetDoesNotBringTheContextBack(Gpu gpu) {
    DeviceProbe probe = new DriverProbe();
    ok(JCuda.cudaSetDevice(0));
    ok(cudaDeviceReset());
    equal(null, probe.read());
    equal(false, Gpu.isPrimaryActive(0));
    ok(JCuda.cudaSetDevice(0));
    that(probe.read() != null, "readings to go on");
  }

  static void aReadingLeavesTheLastErrorAndTheExceptionSettingAlone(Gpu gpu) {
    error(gpu, 2, "cudaErrorMemoryAllocation", () -> JCuda.cudaMalloc(new Pointer(), TOO_MUCH));
    that(new DriverProbe().read() != null, "a reading");
    error(gpu, 2, "cudaErrorMemoryAllocation", JCuda::cudaGetLastError);
    that(new DriverProbe().read() != null, "a reading");
    ok(JCuda.cudaGetLastError());
    error(
        gpu,
        2,
        "CUDA_ERROR_OUT_OF_MEMORY",
        () -> JCudaDriver.cuMemAlloc(new CUdeviceptr(), TOO_MUCH));
  }

  static void aReadingAndTracedCallsDoNotSpoilAStreamCapture(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    CUstream stream = Gpu.createStream();
    CUdeviceptr pointer = new CUdeviceptr();
    ok(JCudaDriver.cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL));
    DeviceProbe.Usage usage = new DriverProbe().read();
    ok(cuMemAllocAsync(pointer, 64, stream));
    ok(cuMemcpyAsync(pointer, pointer.withByteOffset(32), 32, stream));
    ok(cuMemFreeAsync(pointer, stream));
    ok(JCudaDriver.cuStreamEndCapture(stream, new CUgraph()));
    that(usage != null, "a reading");
    held(gpu.traffic(), FIRST, 1, 1, 0);
    ok(cuCtxDestroy(context));
  }

  static void printCost() {
    DeviceProbe probe = new DriverProbe();
    ok(JCuda.cudaSetDevice(0));
    long[] nanos = new long[1001];
    for (int i = 0; i < nanos.length; i++) {
      long since = System.nanoTime();
      that(probe.read() != null, "a reading");
      nanos[i] = System.nanoTime() - since;
    }
    Arrays.sort(nanos);
    System.out.printf(
        Locale.ROOT,
        "%nWhat does a reading cost?%nAnswer: %.1f us, the median of %d%n",
        nanos[nanos.length / 2] / 1e3,
        nanos.length);
  }
}
