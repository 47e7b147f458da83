package io.memtrace.cuda;

import io.memtrace.cuda.internal.DriverCalls;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemoryPool;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/**
 * The memory calls of {@link JCudaDriver}, reported to memtrace. Each takes, returns and throws
 * exactly what its namesake does, and counts only if it succeeds. Any thread may call them.
 *
 * <p>An import of one method wins over a wildcard, so the calls themselves need no change:
 *
 * <pre>{@code
 * import static io.memtrace.cuda.TracedDriver.cuMemAlloc;
 * import static jcuda.driver.JCudaDriver.*;
 * }</pre>
 */
public final class TracedDriver {
  private TracedDriver() {}

  /** Allocates in the space of the current context's device. */
  public static int cuMemAlloc(CUdeviceptr pointer, long size) {
    return DriverCalls.cuMemAlloc(pointer, size)
        .around(() -> JCudaDriver.cuMemAlloc(pointer, size));
  }

  /** Allocates the returned pitch times the height. */
  public static int cuMemAllocPitch(
      CUdeviceptr pointer, long[] pitch, long width, long height, int elementSize) {
    return DriverCalls.cuMemAllocPitch(pointer, pitch, width, height, elementSize)
        .around(() -> JCudaDriver.cuMemAllocPitch(pointer, pitch, width, height, elementSize));
  }

  /** Allocates on the stream's device. The memory outlives the context. */
  public static int cuMemAllocAsync(CUdeviceptr pointer, long size, CUstream stream) {
    return DriverCalls.cuMemAllocAsync(pointer, size, stream)
        .around(() -> JCudaDriver.cuMemAllocAsync(pointer, size, stream));
  }

  /** Allocates on the pool's device. The memory outlives the context. */
  public static int cuMemAllocFromPoolAsync(
      CUdeviceptr pointer, long size, CUmemoryPool pool, CUstream stream) {
    return DriverCalls.cuMemAllocFromPoolAsync(pointer, size, pool, stream)
        .around(() -> JCudaDriver.cuMemAllocFromPoolAsync(pointer, size, pool, stream));
  }

  /** Allocates in the {@code managed} space. */
  public static int cuMemAllocManaged(CUdeviceptr pointer, long size, int flags) {
    return DriverCalls.cuMemAllocManaged(pointer, size, flags)
        .around(() -> JCudaDriver.cuMemAllocManaged(pointer, size, flags));
  }

  /** Allocates in the {@code pinned} space. */
  public static int cuMemAllocHost(Pointer pointer, long size) {
    return DriverCalls.cuMemAllocHost(pointer, size)
        .around(() -> JCudaDriver.cuMemAllocHost(pointer, size));
  }

  /** Allocates in the {@code pinned} space. */
  public static int cuMemHostAlloc(Pointer pointer, long size, int flags) {
    return DriverCalls.cuMemHostAlloc(pointer, size, flags)
        .around(() -> JCudaDriver.cuMemHostAlloc(pointer, size, flags));
  }

  /** Frees device or managed memory, whichever API allocated it. */
  public static int cuMemFree(CUdeviceptr pointer) {
    return DriverCalls.cuMemFree(pointer).around(() -> JCudaDriver.cuMemFree(pointer));
  }

  /** Like {@link #cuMemFree}; the free counts when it is queued. */
  public static int cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
    return DriverCalls.cuMemFreeAsync(pointer, stream)
        .around(() -> JCudaDriver.cuMemFreeAsync(pointer, stream));
  }

  /** Frees pinned memory, whichever API allocated it. */
  public static int cuMemFreeHost(Pointer pointer) {
    return DriverCalls.cuMemFreeHost(pointer).around(() -> JCudaDriver.cuMemFreeHost(pointer));
  }

  /** Copies in the direction that the addresses give. */
  public static int cuMemcpy(CUdeviceptr dst, CUdeviceptr src, long count) {
    return DriverCalls.cuMemcpy(dst, src, count)
        .around(() -> JCudaDriver.cuMemcpy(dst, src, count));
  }

  /** Like {@link #cuMemcpy}; the copy counts when it is queued. */
  public static int cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, long count, CUstream stream) {
    return DriverCalls.cuMemcpyAsync(dst, src, count, stream)
        .around(() -> JCudaDriver.cuMemcpyAsync(dst, src, count, stream));
  }

  /** Copies from the host to a device. */
  public static int cuMemcpyHtoD(CUdeviceptr dst, Pointer src, long count) {
    return DriverCalls.cuMemcpyHtoD(dst, src, count)
        .around(() -> JCudaDriver.cuMemcpyHtoD(dst, src, count));
  }

  /** Like {@link #cuMemcpyHtoD}; the copy counts when it is queued. */
  public static int cuMemcpyHtoDAsync(CUdeviceptr dst, Pointer src, long count, CUstream stream) {
    return DriverCalls.cuMemcpyHtoDAsync(dst, src, count, stream)
        .around(() -> JCudaDriver.cuMemcpyHtoDAsync(dst, src, count, stream));
  }

  /** Copies from a device to the host. */
  public static int cuMemcpyDtoH(Pointer dst, CUdeviceptr src, long count) {
    return DriverCalls.cuMemcpyDtoH(dst, src, count)
        .around(() -> JCudaDriver.cuMemcpyDtoH(dst, src, count));
  }

  /** Like {@link #cuMemcpyDtoH}; the copy counts when it is queued. */
  public static int cuMemcpyDtoHAsync(Pointer dst, CUdeviceptr src, long count, CUstream stream) {
    return DriverCalls.cuMemcpyDtoHAsync(dst, src, count, stream)
        .around(() -> JCudaDriver.cuMemcpyDtoHAsync(dst, src, count, stream));
  }

  /** Copies within device memory. */
  public static int cuMemcpyDtoD(CUdeviceptr dst, CUdeviceptr src, long count) {
    return DriverCalls.cuMemcpyDtoD(dst, src, count)
        .around(() -> JCudaDriver.cuMemcpyDtoD(dst, src, count));
  }

  /** Like {@link #cuMemcpyDtoD}; the copy counts when it is queued. */
  public static int cuMemcpyDtoDAsync(
      CUdeviceptr dst, CUdeviceptr src, long count, CUstream stream) {
    return DriverCalls.cuMemcpyDtoDAsync(dst, src, count, stream)
        .around(() -> JCudaDriver.cuMemcpyDtoDAsync(dst, src, count, stream));
  }

  /** Copies the width times the height, without the padding. */
  public static int cuMemcpy2D(CUDA_MEMCPY2D copy) {
    return DriverCalls.cuMemcpy2D(copy).around(() -> JCudaDriver.cuMemcpy2D(copy));
  }

  /** Like {@link #cuMemcpy2D}; the copy counts when it is queued. */
  public static int cuMemcpy2DAsync(CUDA_MEMCPY2D copy, CUstream stream) {
    return DriverCalls.cuMemcpy2DAsync(copy, stream)
        .around(() -> JCudaDriver.cuMemcpy2DAsync(copy, stream));
  }

  /** Copies the width times the height and the depth, without the padding. */
  public static int cuMemcpy3D(CUDA_MEMCPY3D copy) {
    return DriverCalls.cuMemcpy3D(copy).around(() -> JCudaDriver.cuMemcpy3D(copy));
  }

  /** Like {@link #cuMemcpy3D}; the copy counts when it is queued. */
  public static int cuMemcpy3DAsync(CUDA_MEMCPY3D copy, CUstream stream) {
    return DriverCalls.cuMemcpy3DAsync(copy, stream)
        .around(() -> JCudaDriver.cuMemcpy3DAsync(copy, stream));
  }

  /** Copies from one context to another. */
  public static int cuMemcpyPeer(
      CUdeviceptr dst, CUcontext dstContext, CUdeviceptr src, CUcontext srcContext, long count) {
    return DriverCalls.cuMemcpyPeer(dst, dstContext, src, srcContext, count)
        .around(() -> JCudaDriver.cuMemcpyPeer(dst, dstContext, src, srcContext, count));
  }

  /** Like {@link #cuMemcpyPeer}; the copy counts when it is queued. */
  public static int cuMemcpyPeerAsync(
      CUdeviceptr dst,
      CUcontext dstContext,
      CUdeviceptr src,
      CUcontext srcContext,
      long count,
      CUstream stream) {
    return DriverCalls.cuMemcpyPeerAsync(dst, dstContext, src, srcContext, count, stream)
        .around(
            () -> JCudaDriver.cuMemcpyPeerAsync(dst, dstContext, src, srcContext, count, stream));
  }

  /** Frees what the context holds. */
  public static int cuCtxDestroy(CUcontext context) {
    return DriverCalls.cuCtxDestroy(context).around(() -> JCudaDriver.cuCtxDestroy(context));
  }

  /** Frees what the device's primary context holds. */
  public static int cuDevicePrimaryCtxReset(CUdevice device) {
    return DriverCalls.cuDevicePrimaryCtxReset(device)
        .around(() -> JCudaDriver.cuDevicePrimaryCtxReset(device));
  }

  /** Frees what the device's primary context holds, if this was its last user. */
  public static int cuDevicePrimaryCtxRelease(CUdevice device) {
    return DriverCalls.cuDevicePrimaryCtxRelease(device)
        .around(() -> JCudaDriver.cuDevicePrimaryCtxRelease(device));
  }
}
