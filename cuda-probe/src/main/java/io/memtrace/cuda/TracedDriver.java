package io.memtrace.cuda;

import io.memtrace.cuda.internal.Call;
import io.memtrace.cuda.internal.DriverCalls;
import io.memtrace.internal.guard.Losses;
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
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class TracedDriver {
  // The wrappers cannot share their try block: a shared method needs a frame and a lambda, for
  // which there may be no room, and JCuda's call must be made all the same.

  private TracedDriver() {}

  /** Allocates in the space of the current context's device. */
  public static int cuMemAlloc(CUdeviceptr pointer, long size) {
    Call call;
    try {
      call = DriverCalls.cuMemAlloc(pointer, size).of(() -> JCudaDriver.cuMemAlloc(pointer, size));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemAlloc(pointer, size);
    }
    return call.make();
  }

  /** Allocates the returned pitch times the height. */
  public static int cuMemAllocPitch(
      CUdeviceptr pointer, long[] pitch, long width, long height, int elementSize) {
    Call call;
    try {
      call =
          DriverCalls.cuMemAllocPitch(pointer, pitch, width, height, elementSize)
              .of(() -> JCudaDriver.cuMemAllocPitch(pointer, pitch, width, height, elementSize));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemAllocPitch(pointer, pitch, width, height, elementSize);
    }
    return call.make();
  }

  /** Allocates on the stream's device. The memory outlives the context. */
  public static int cuMemAllocAsync(CUdeviceptr pointer, long size, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemAllocAsync(pointer, size, stream)
              .of(() -> JCudaDriver.cuMemAllocAsync(pointer, size, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemAllocAsync(pointer, size, stream);
    }
    return call.make();
  }

  /** Allocates on the pool's device. The memory outlives the context. */
  public static int cuMemAllocFromPoolAsync(
      CUdeviceptr pointer, long size, CUmemoryPool pool, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemAllocFromPoolAsync(pointer, size, pool, stream)
              .of(() -> JCudaDriver.cuMemAllocFromPoolAsync(pointer, size, pool, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemAllocFromPoolAsync(pointer, size, pool, stream);
    }
    return call.make();
  }

  /** Allocates in the {@code managed} space. */
  public static int cuMemAllocManaged(CUdeviceptr pointer, long size, int flags) {
    Call call;
    try {
      call =
          DriverCalls.cuMemAllocManaged(pointer, size, flags)
              .of(() -> JCudaDriver.cuMemAllocManaged(pointer, size, flags));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemAllocManaged(pointer, size, flags);
    }
    return call.make();
  }

  /** Allocates in the {@code pinned} space. */
  public static int cuMemAllocHost(Pointer pointer, long size) {
    Call call;
    try {
      call =
          DriverCalls.cuMemAllocHost(pointer, size)
              .of(() -> JCudaDriver.cuMemAllocHost(pointer, size));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemAllocHost(pointer, size);
    }
    return call.make();
  }

  /** Allocates in the {@code pinned} space. */
  public static int cuMemHostAlloc(Pointer pointer, long size, int flags) {
    Call call;
    try {
      call =
          DriverCalls.cuMemHostAlloc(pointer, size, flags)
              .of(() -> JCudaDriver.cuMemHostAlloc(pointer, size, flags));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemHostAlloc(pointer, size, flags);
    }
    return call.make();
  }

  /** Frees device or managed memory, whichever API allocated it. */
  public static int cuMemFree(CUdeviceptr pointer) {
    Call call;
    try {
      call = DriverCalls.cuMemFree(pointer).of(() -> JCudaDriver.cuMemFree(pointer));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemFree(pointer);
    }
    return call.make();
  }

  /** Like {@link #cuMemFree}; the free counts when it is queued. */
  public static int cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemFreeAsync(pointer, stream)
              .of(() -> JCudaDriver.cuMemFreeAsync(pointer, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemFreeAsync(pointer, stream);
    }
    return call.make();
  }

  /** Frees pinned memory, whichever API allocated it. */
  public static int cuMemFreeHost(Pointer pointer) {
    Call call;
    try {
      call = DriverCalls.cuMemFreeHost(pointer).of(() -> JCudaDriver.cuMemFreeHost(pointer));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemFreeHost(pointer);
    }
    return call.make();
  }

  /** Copies in the direction that the addresses give. */
  public static int cuMemcpy(CUdeviceptr dst, CUdeviceptr src, long count) {
    Call call;
    try {
      call = DriverCalls.cuMemcpy(dst, src, count).of(() -> JCudaDriver.cuMemcpy(dst, src, count));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpy(dst, src, count);
    }
    return call.make();
  }

  /** Like {@link #cuMemcpy}; the copy counts when it is queued. */
  public static int cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, long count, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyAsync(dst, src, count, stream)
              .of(() -> JCudaDriver.cuMemcpyAsync(dst, src, count, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyAsync(dst, src, count, stream);
    }
    return call.make();
  }

  /** Copies from the host to a device. */
  public static int cuMemcpyHtoD(CUdeviceptr dst, Pointer src, long count) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyHtoD(dst, src, count)
              .of(() -> JCudaDriver.cuMemcpyHtoD(dst, src, count));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyHtoD(dst, src, count);
    }
    return call.make();
  }

  /** Like {@link #cuMemcpyHtoD}; the copy counts when it is queued. */
  public static int cuMemcpyHtoDAsync(CUdeviceptr dst, Pointer src, long count, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyHtoDAsync(dst, src, count, stream)
              .of(() -> JCudaDriver.cuMemcpyHtoDAsync(dst, src, count, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyHtoDAsync(dst, src, count, stream);
    }
    return call.make();
  }

  /** Copies from a device to the host. */
  public static int cuMemcpyDtoH(Pointer dst, CUdeviceptr src, long count) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyDtoH(dst, src, count)
              .of(() -> JCudaDriver.cuMemcpyDtoH(dst, src, count));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyDtoH(dst, src, count);
    }
    return call.make();
  }

  /** Like {@link #cuMemcpyDtoH}; the copy counts when it is queued. */
  public static int cuMemcpyDtoHAsync(Pointer dst, CUdeviceptr src, long count, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyDtoHAsync(dst, src, count, stream)
              .of(() -> JCudaDriver.cuMemcpyDtoHAsync(dst, src, count, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyDtoHAsync(dst, src, count, stream);
    }
    return call.make();
  }

  /** Copies within device memory. */
  public static int cuMemcpyDtoD(CUdeviceptr dst, CUdeviceptr src, long count) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyDtoD(dst, src, count)
              .of(() -> JCudaDriver.cuMemcpyDtoD(dst, src, count));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyDtoD(dst, src, count);
    }
    return call.make();
  }

  /** Like {@link #cuMemcpyDtoD}; the copy counts when it is queued. */
  public static int cuMemcpyDtoDAsync(
      CUdeviceptr dst, CUdeviceptr src, long count, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyDtoDAsync(dst, src, count, stream)
              .of(() -> JCudaDriver.cuMemcpyDtoDAsync(dst, src, count, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyDtoDAsync(dst, src, count, stream);
    }
    return call.make();
  }

  /** Copies the width times the height, without the padding. */
  public static int cuMemcpy2D(CUDA_MEMCPY2D copy) {
    Call call;
    try {
      call = DriverCalls.cuMemcpy2D(copy).of(() -> JCudaDriver.cuMemcpy2D(copy));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpy2D(copy);
    }
    return call.make();
  }

  /** Like {@link #cuMemcpy2D}; the copy counts when it is queued. */
  public static int cuMemcpy2DAsync(CUDA_MEMCPY2D copy, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpy2DAsync(copy, stream)
              .of(() -> JCudaDriver.cuMemcpy2DAsync(copy, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpy2DAsync(copy, stream);
    }
    return call.make();
  }

  /** Copies the width times the height and the depth, without the padding. */
  public static int cuMemcpy3D(CUDA_MEMCPY3D copy) {
    Call call;
    try {
      call = DriverCalls.cuMemcpy3D(copy).of(() -> JCudaDriver.cuMemcpy3D(copy));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpy3D(copy);
    }
    return call.make();
  }

  /** Like {@link #cuMemcpy3D}; the copy counts when it is queued. */
  public static int cuMemcpy3DAsync(CUDA_MEMCPY3D copy, CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpy3DAsync(copy, stream)
              .of(() -> JCudaDriver.cuMemcpy3DAsync(copy, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpy3DAsync(copy, stream);
    }
    return call.make();
  }

  /** Copies from one context to another. */
  public static int cuMemcpyPeer(
      CUdeviceptr dst, CUcontext dstContext, CUdeviceptr src, CUcontext srcContext, long count) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyPeer(dst, dstContext, src, srcContext, count)
              .of(() -> JCudaDriver.cuMemcpyPeer(dst, dstContext, src, srcContext, count));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyPeer(dst, dstContext, src, srcContext, count);
    }
    return call.make();
  }

  /** Like {@link #cuMemcpyPeer}; the copy counts when it is queued. */
  public static int cuMemcpyPeerAsync(
      CUdeviceptr dst,
      CUcontext dstContext,
      CUdeviceptr src,
      CUcontext srcContext,
      long count,
      CUstream stream) {
    Call call;
    try {
      call =
          DriverCalls.cuMemcpyPeerAsync(dst, dstContext, src, srcContext, count, stream)
              .of(
                  () ->
                      JCudaDriver.cuMemcpyPeerAsync(
                          dst, dstContext, src, srcContext, count, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuMemcpyPeerAsync(dst, dstContext, src, srcContext, count, stream);
    }
    return call.make();
  }

  /** Frees what the context holds. */
  public static int cuCtxDestroy(CUcontext context) {
    Call call;
    try {
      call = DriverCalls.cuCtxDestroy(context).of(() -> JCudaDriver.cuCtxDestroy(context));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuCtxDestroy(context);
    }
    return call.make();
  }

  /** Frees what the device's primary context holds. */
  public static int cuDevicePrimaryCtxReset(CUdevice device) {
    Call call;
    try {
      call =
          DriverCalls.cuDevicePrimaryCtxReset(device)
              .of(() -> JCudaDriver.cuDevicePrimaryCtxReset(device));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuDevicePrimaryCtxReset(device);
    }
    return call.make();
  }

  /** Frees what the device's primary context holds, if this was its last user. */
  public static int cuDevicePrimaryCtxRelease(CUdevice device) {
    Call call;
    try {
      call =
          DriverCalls.cuDevicePrimaryCtxRelease(device)
              .of(() -> JCudaDriver.cuDevicePrimaryCtxRelease(device));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCudaDriver.cuDevicePrimaryCtxRelease(device);
    }
    return call.make();
  }
}
