package io.memtrace.cuda;

import io.memtrace.cuda.internal.Origin;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.cudaError;

/** The one allocation behind a buffer. Errors are thrown under either exception setting. */
final class DeviceMemory {
  private final CUdeviceptr start;
  private final Origin origin;

  /** Allocates on the current device. */
  DeviceMemory(long bytes) {
    start = new CUdeviceptr();
    check(TracedRuntime.cudaMalloc(start, bytes));
    origin = new Origin(start);
  }

  /** Allocates in the same context as this. */
  DeviceMemory allocateBeside(long bytes) {
    requireLive();
    return origin.inside(() -> new DeviceMemory(bytes));
  }

  /** A new object each time, so that nobody can change the address here. */
  CUdeviceptr at(long offset) {
    requireLive();
    return start.withByteOffset(offset);
  }

  void copy(Pointer target, Pointer source, long bytes, int kind) {
    check(origin.inside(() -> TracedRuntime.cudaMemcpy(target, source, bytes, kind)));
  }

  void free() {
    if (!origin.isGone()) {
      check(origin.inside(() -> TracedRuntime.cudaFree(start)));
    }
  }

  private void requireLive() {
    if (origin.isGone()) {
      throw new IllegalStateException(
          "the buffer's memory is gone: its context was reset or destroyed");
    }
  }

  private static void check(int status) {
    if (status != cudaError.cudaSuccess) {
      throw new CudaException(cudaError.stringFor(status));
    }
  }
}
