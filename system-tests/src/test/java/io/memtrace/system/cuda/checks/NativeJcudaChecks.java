package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;

import io.memtrace.Direction;
import io.memtrace.cuda.TracedRuntime;
import io.memtrace.system.cuda.checks.NativeChecks.Trial;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;

/** JCuda and a native library in one program. */
final class NativeJcudaChecks {
  /** JCuda's getter of an address is protected. */
  private static final class OpenPointer extends Pointer {
    long address() {
      return getNativePointer();
    }
  }

  private NativeJcudaChecks() {}

  static void aJcudaCallCountsOnce(Trial trial) {
    Pointer plain = new Pointer();
    CUdeviceptr driven = new CUdeviceptr();
    ok(JCuda.cudaMalloc(plain, 100));
    ok(TracedRuntime.cudaMalloc(new Pointer(), 20));
    ok(JCudaDriver.cuMemAlloc(driven, 3));
    ok(JCuda.cudaMemcpy(plain, Pointer.to(new byte[9]), 9, cudaMemcpyKind.cudaMemcpyHostToDevice));
    ok(JCudaDriver.cuMemFree(driven));
    held(trial.traffic(), FIRST, 3, 1, 120);
    copied(trial.traffic(), Direction.HOST_TO_DEVICE, 1, 9);
    ok(JCuda.cudaDeviceReset());
  }

  static void eachFreesWhatTheOtherAllocated(Trial trial) {
    OpenPointer pointer = new OpenPointer();
    ok(JCuda.cudaMalloc(pointer, 500));
    long address = trial.library().get("MemAlloc_v2", 60);
    ok(trial.library().call("MemFree_v2", pointer.address()));
    held(trial.traffic(), FIRST, 2, 1, 60);
    ok(JCudaDriver.cuMemFree(new CUdeviceptr().withByteOffset(address)));
    held(trial.traffic(), FIRST, 2, 2, 0);
  }

  static void eachEndsTheOthersMemoryWithAContext(Trial trial) {
    CUcontext context = Gpu.createContext(0);
    trial.library().get("MemAlloc_v2", 1);
    ok(JCudaDriver.cuCtxDestroy(context));
    long handle = trial.library().get("CtxCreate_v2", 0, 0);
    ok(JCudaDriver.cuMemAlloc(new CUdeviceptr(), 2));
    ok(trial.library().call("CtxDestroy_v2", handle));
    ok(JCuda.cudaSetDevice(0));
    trial.library().get("MemAlloc_v2", 4);
    ok(JCuda.cudaDeviceReset());
    held(trial.traffic(), FIRST, 3, 3, 0);
  }
}
