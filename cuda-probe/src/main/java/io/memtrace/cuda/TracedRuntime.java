package io.memtrace.cuda;

import io.memtrace.cuda.internal.Call;
import io.memtrace.cuda.internal.RuntimeCalls;
import io.memtrace.internal.guard.Losses;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaStream_t;

/**
 * The memory calls of {@link JCuda}, reported to memtrace. Each takes, returns and throws exactly
 * what its namesake does, and counts only if it succeeds. Any thread may call them.
 *
 * <p>An import of one method wins over a wildcard, so the calls themselves need no change:
 *
 * <pre>{@code
 * import static io.memtrace.cuda.TracedRuntime.cudaMalloc;
 * import static jcuda.runtime.JCuda.*;
 * }</pre>
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class TracedRuntime {
  // The wrappers cannot share their try block: a shared method needs a frame and a lambda, for
  // which there may be no room, and JCuda's call must be made all the same.

  private TracedRuntime() {}

  /** Allocates in the current device's space. */
  public static int cudaMalloc(Pointer pointer, long size) {
    Call call;
    try {
      call = RuntimeCalls.cudaMalloc(pointer, size).of(() -> JCuda.cudaMalloc(pointer, size));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMalloc(pointer, size);
    }
    return call.make();
  }

  /** Allocates the returned pitch times the height. JCuda needs three elements in {@code pitch}. */
  public static int cudaMallocPitch(Pointer pointer, long[] pitch, long width, long height) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMallocPitch(pointer, pitch, width, height)
              .of(() -> JCuda.cudaMallocPitch(pointer, pitch, width, height));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMallocPitch(pointer, pitch, width, height);
    }
    return call.make();
  }

  /** Allocates the returned pitch times the height and the depth. */
  public static int cudaMalloc3D(cudaPitchedPtr pitched, cudaExtent extent) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMalloc3D(pitched, extent).of(() -> JCuda.cudaMalloc3D(pitched, extent));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMalloc3D(pitched, extent);
    }
    return call.make();
  }

  /** Allocates in the {@code managed} space. */
  public static int cudaMallocManaged(Pointer pointer, long size, int flags) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMallocManaged(pointer, size, flags)
              .of(() -> JCuda.cudaMallocManaged(pointer, size, flags));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMallocManaged(pointer, size, flags);
    }
    return call.make();
  }

  /** Allocates in the {@code pinned} space. */
  public static int cudaMallocHost(Pointer pointer, long size) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMallocHost(pointer, size).of(() -> JCuda.cudaMallocHost(pointer, size));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMallocHost(pointer, size);
    }
    return call.make();
  }

  /** Allocates in the {@code pinned} space. */
  public static int cudaHostAlloc(Pointer pointer, long size, int flags) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaHostAlloc(pointer, size, flags)
              .of(() -> JCuda.cudaHostAlloc(pointer, size, flags));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaHostAlloc(pointer, size, flags);
    }
    return call.make();
  }

  /** Frees device or managed memory, whichever API allocated it. */
  public static int cudaFree(Pointer pointer) {
    Call call;
    try {
      call = RuntimeCalls.cudaFree(pointer).of(() -> JCuda.cudaFree(pointer));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaFree(pointer);
    }
    return call.make();
  }

  /** Frees pinned memory, whichever API allocated it. */
  public static int cudaFreeHost(Pointer pointer) {
    Call call;
    try {
      call = RuntimeCalls.cudaFreeHost(pointer).of(() -> JCuda.cudaFreeHost(pointer));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaFreeHost(pointer);
    }
    return call.make();
  }

  /** Copies in the direction that {@code kind} names. */
  public static int cudaMemcpy(Pointer dst, Pointer src, long count, int kind) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMemcpy(dst, src, count, kind)
              .of(() -> JCuda.cudaMemcpy(dst, src, count, kind));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpy(dst, src, count, kind);
    }
    return call.make();
  }

  /** Like {@link #cudaMemcpy}; the copy counts when it is queued. */
  public static int cudaMemcpyAsync(
      Pointer dst, Pointer src, long count, int kind, cudaStream_t stream) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMemcpyAsync(dst, src, count, kind, stream)
              .of(() -> JCuda.cudaMemcpyAsync(dst, src, count, kind, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpyAsync(dst, src, count, kind, stream);
    }
    return call.make();
  }

  /** Copies the width times the height, without the padding. */
  public static int cudaMemcpy2D(
      Pointer dst, long dstPitch, Pointer src, long srcPitch, long width, long height, int kind) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMemcpy2D(dst, dstPitch, src, srcPitch, width, height, kind)
              .of(() -> JCuda.cudaMemcpy2D(dst, dstPitch, src, srcPitch, width, height, kind));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpy2D(dst, dstPitch, src, srcPitch, width, height, kind);
    }
    return call.make();
  }

  /** Like {@link #cudaMemcpy2D}; the copy counts when it is queued. */
  public static int cudaMemcpy2DAsync(
      Pointer dst,
      long dstPitch,
      Pointer src,
      long srcPitch,
      long width,
      long height,
      int kind,
      cudaStream_t stream) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMemcpy2DAsync(dst, dstPitch, src, srcPitch, width, height, kind, stream)
              .of(
                  () ->
                      JCuda.cudaMemcpy2DAsync(
                          dst, dstPitch, src, srcPitch, width, height, kind, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpy2DAsync(dst, dstPitch, src, srcPitch, width, height, kind, stream);
    }
    return call.make();
  }

  /** Copies the extent, without the padding. */
  public static int cudaMemcpy3D(cudaMemcpy3DParms copy) {
    Call call;
    try {
      call = RuntimeCalls.cudaMemcpy3D(copy).of(() -> JCuda.cudaMemcpy3D(copy));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpy3D(copy);
    }
    return call.make();
  }

  /** Like {@link #cudaMemcpy3D}; the copy counts when it is queued. */
  public static int cudaMemcpy3DAsync(cudaMemcpy3DParms copy, cudaStream_t stream) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMemcpy3DAsync(copy, stream)
              .of(() -> JCuda.cudaMemcpy3DAsync(copy, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpy3DAsync(copy, stream);
    }
    return call.make();
  }

  /** Copies from one device to another. */
  public static int cudaMemcpyPeer(
      Pointer dst, int dstDevice, Pointer src, int srcDevice, long count) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMemcpyPeer(dst, dstDevice, src, srcDevice, count)
              .of(() -> JCuda.cudaMemcpyPeer(dst, dstDevice, src, srcDevice, count));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpyPeer(dst, dstDevice, src, srcDevice, count);
    }
    return call.make();
  }

  /** Like {@link #cudaMemcpyPeer}; the copy counts when it is queued. */
  public static int cudaMemcpyPeerAsync(
      Pointer dst, int dstDevice, Pointer src, int srcDevice, long count, cudaStream_t stream) {
    Call call;
    try {
      call =
          RuntimeCalls.cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, count, stream)
              .of(() -> JCuda.cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, count, stream));
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, count, stream);
    }
    return call.make();
  }

  /** Frees what the current device's primary context holds. */
  public static int cudaDeviceReset() {
    Call call;
    try {
      call = RuntimeCalls.cudaDeviceReset().of(() -> JCuda.cudaDeviceReset());
    } catch (Throwable noRoom) {
      Losses.count++;
      return JCuda.cudaDeviceReset();
    }
    return call.make();
  }
}
