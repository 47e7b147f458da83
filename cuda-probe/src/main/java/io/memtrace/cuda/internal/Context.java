package io.memtrace.cuda.internal;

import io.memtrace.cuda.internal.holdings.Owner;
import io.memtrace.internal.guard.AddressTable;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/** Finds the CUDA context that an allocation dies with. */
final class Context {
  /**
   * Asked while a context is healthy, since a reset often follows a fault that blocks questions.
   */
  private static final AddressTable<Boolean> PRIMARY = new AddressTable<>();

  private Context() {}

  /** The context of a call that CUDA has just answered on this thread. */
  static Owner current() {
    long handle = Driver.currentHandle();
    CUdevice device = handle == 0 ? null : Driver.currentDevice();
    if (device == null) {
      return new Owner(0, runtimeDevice(), true);
    }
    Boolean primary = PRIMARY.get(handle);
    if (primary == null) {
      primary = handle == activePrimary(device);
      PRIMARY.put(handle, primary);
    }
    return new Owner(handle, (int) Handles.of(device), primary);
  }

  /** A later context may get the handle of one that was destroyed. */
  static void forget(long handle) {
    PRIMARY.remove(handle);
  }

  static int runtimeDevice() {
    int[] device = new int[1];
    int status = Status.of(() -> JCuda.cudaGetDevice(device));
    if (status != Status.SUCCESS) {
      throw new IllegalStateException("cudaGetDevice gave error " + status);
    }
    return device[0];
  }

  /** Only retaining tells the handle, and retaining an inactive primary context would create it. */
  private static long activePrimary(CUdevice device) {
    CUcontext primary = new CUcontext();
    if (!Driver.primaryIs(true, device)
        || !Driver.ask(() -> JCudaDriver.cuDevicePrimaryCtxRetain(primary, device))) {
      return 0;
    }
    Driver.ask(() -> JCudaDriver.cuDevicePrimaryCtxRelease(device));
    return Handles.of(primary);
  }
}
