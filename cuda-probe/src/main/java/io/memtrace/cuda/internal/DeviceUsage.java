package io.memtrace.cuda.internal;

import io.memtrace.internal.probe.DeviceProbe.Usage;
import jcuda.driver.CUdevice;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Asks the driver for a device's usage, only through a context that the thread already has. */
final class DeviceUsage {
  private volatile boolean faulted;

  @Nullable Usage read() {
    if (faulted || Driver.currentContext() == null) {
      return null;
    }
    CUdevice device = new CUdevice();
    long[] free = new long[1];
    long[] total = new long[1];
    int status = Driver.status(() -> JCudaDriver.cuCtxGetDevice(device));
    if (status == Status.SUCCESS) {
      status = Driver.status(() -> JCudaDriver.cuMemGetInfo(free, total));
    }
    if (status == Status.SUCCESS) {
      return new Usage((int) Handles.of(device), total[0] - free[0]);
    }
    if (!isTransient(status)) {
      faulted = true;
    }
    return null;
  }

  /** Whether an error is about this thread at this moment, rather than a fault of the device. */
  private static boolean isTransient(int status) {
    return switch (status) {
      case CUresult.CUDA_ERROR_INVALID_CONTEXT,
          CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED,
          CUresult.CUDA_ERROR_OUT_OF_MEMORY,
          CUresult.CUDA_ERROR_NOT_PERMITTED,
          CUresult.CUDA_ERROR_STREAM_CAPTURE_INVALIDATED ->
          true;
      default -> false;
    };
  }
}
