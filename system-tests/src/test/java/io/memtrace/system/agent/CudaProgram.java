package io.memtrace.system.agent;

import io.memtrace.cuda.TracedDriver;
import io.memtrace.cuda.TracedRuntime;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;

/** Calls both of JCuda's APIs directly and, given {@code -Dwrappers}, also through the wrappers. */
public final class CudaProgram {
  private CudaProgram() {}

  public static void main(String[] args) {
    JCudaDriver.setExceptionsEnabled(true);
    JCudaDriver.cuInit(0);
    CUdevice device = new CUdevice();
    JCudaDriver.cuDeviceGet(device, 1);
    CUcontext context = new CUcontext();
    JCudaDriver.cuCtxCreate(context, 0, device);
    useDriver();
    if (System.getProperty("wrappers") != null) {
      useWrappers();
    }
    JCudaDriver.cuCtxPopCurrent(context);
    useRuntime();
  }

  static void useDriver() {
    CUdeviceptr table = new CUdeviceptr();
    JCudaDriver.cuMemAlloc(table, 4001);
    JCudaDriver.cuMemcpyHtoD(table, Pointer.to(new byte[303]), 303);
    try {
      JCudaDriver.cuMemAlloc(new CUdeviceptr(), 1L << 50);
    } catch (CudaException e) {
      System.out.println(e + " " + e.getStackTrace()[1]);
    }
  }

  static void useWrappers() {
    CUdeviceptr wrapped = new CUdeviceptr();
    TracedDriver.cuMemAlloc(wrapped, 1001);
    JCudaDriver.cuMemFree(wrapped);
    CUdeviceptr direct = new CUdeviceptr();
    JCudaDriver.cuMemAlloc(direct, 20_000);
    TracedRuntime.cudaFree(direct);
    TracedDriver.cuMemAlloc(new CUdeviceptr(), 7);
  }

  static void useRuntime() {
    Pointer state = new Pointer();
    JCuda.cudaSetDevice(0);
    System.out.println(JCuda.cudaMalloc(state, 5003));
    JCuda.cudaMemcpy(Pointer.to(new byte[55]), state, 55, cudaMemcpyKind.cudaMemcpyDeviceToHost);
    JCuda.cudaFree(state);
    JCuda.cudaMallocHost(new Pointer(), 609);
  }
}
