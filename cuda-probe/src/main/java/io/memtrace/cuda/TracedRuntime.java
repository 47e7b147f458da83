package io.memtrace.cuda;

import io.memtrace.cuda.internal.RuntimeCalls;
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
public final class TracedRuntime {
  private TracedRuntime() {}

  /** Allocates in the current device's space. */
  public static int cudaMalloc(Pointer pointer, long size) {
    return RuntimeCalls.cudaMalloc(pointer, size).around(() -> JCuda.cudaMalloc(pointer, size));
  }

  /** Allocates the returned pitch times the height. JCuda needs three elements in {@code pitch}. */
  public static int cudaMallocPitch(Pointer pointer, long[] pitch, long width, long height) {
    return RuntimeCalls.cudaMallocPitch(pointer, pitch, width, height)
        .around(() -> JCuda.cudaMallocPitch(pointer, pitch, width, height));
  }

  /** Allocates the returned pitch times the height and the depth. */
  public static int cudaMalloc3D(cudaPitchedPtr pitched, cudaExtent extent) {
    return RuntimeCalls.cudaMalloc3D(pitched, extent)
        .around(() -> JCuda.cudaMalloc3D(pitched, extent));
  }

  /** Allocates in the {@code managed} space. */
  public static int cudaMallocManaged(Pointer pointer, long size, int flags) {
    return RuntimeCalls.cudaMallocManaged(pointer, size, flags)
        .around(() -> JCuda.cudaMallocManaged(pointer, size, flags));
  }

  /** Allocates in the {@code pinned} space. */
  public static int cudaMallocHost(Pointer pointer, long size) {
    return RuntimeCalls.cudaMallocHost(pointer, size)
        .around(() -> JCuda.cudaMallocHost(pointer, size));
  }

  /** Allocates in the {@code pinned} space. */
  public static int cudaHostAlloc(Pointer pointer, long size, int flags) {
    return RuntimeCalls.cudaHostAlloc(pointer, size, flags)
        .around(() -> JCuda.cudaHostAlloc(pointer, size, flags));
  }

  /** Frees device or managed memory, whichever API allocated it. */
  public static int cudaFree(Pointer pointer) {
    return RuntimeCalls.cudaFree(pointer).around(() -> JCuda.cudaFree(pointer));
  }

  /** Frees pinned memory, whichever API allocated it. */
  public static int cudaFreeHost(Pointer pointer) {
    return RuntimeCalls.cudaFreeHost(pointer).around(() -> JCuda.cudaFreeHost(pointer));
  }

  /** Copies in the direction that {@code kind} names. */
  public static int cudaMemcpy(Pointer dst, Pointer src, long count, int kind) {
    return RuntimeCalls.cudaMemcpy(dst, src, count, kind)
        .around(() -> JCuda.cudaMemcpy(dst, src, count, kind));
  }

  /** Like {@link #cudaMemcpy}; the copy counts when it is queued. */
  public static int cudaMemcpyAsync(
      Pointer dst, Pointer src, long count, int kind, cudaStream_t stream) {
    return RuntimeCalls.cudaMemcpyAsync(dst, src, count, kind, stream)
        .around(() -> JCuda.cudaMemcpyAsync(dst, src, count, kind, stream));
  }

  /** Copies the width times the height, without the padding. */
  public static int cudaMemcpy2D(
      Pointer dst, long dstPitch, Pointer src, long srcPitch, long width, long height, int kind) {
    return RuntimeCalls.cudaMemcpy2D(dst, dstPitch, src, srcPitch, width, height, kind)
        .around(() -> JCuda.cudaMemcpy2D(dst, dstPitch, src, srcPitch, width, height, kind));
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
    return RuntimeCalls.cudaMemcpy2DAsync(dst, dstPitch, src, srcPitch, width, height, kind, stream)
        .around(
            () ->
                JCuda.cudaMemcpy2DAsync(dst, dstPitch, src, srcPitch, width, height, kind, stream));
  }

  /** Copies the extent, without the padding. */
  public static int cudaMemcpy3D(cudaMemcpy3DParms copy) {
    return RuntimeCalls.cudaMemcpy3D(copy).around(() -> JCuda.cudaMemcpy3D(copy));
  }

  /** Like {@link #cudaMemcpy3D}; the copy counts when it is queued. */
  public static int cudaMemcpy3DAsync(cudaMemcpy3DParms copy, cudaStream_t stream) {
    return RuntimeCalls.cudaMemcpy3DAsync(copy, stream)
        .around(() -> JCuda.cudaMemcpy3DAsync(copy, stream));
  }

  /** Copies from one device to another. */
  public static int cudaMemcpyPeer(
      Pointer dst, int dstDevice, Pointer src, int srcDevice, long count) {
    return RuntimeCalls.cudaMemcpyPeer(dst, dstDevice, src, srcDevice, count)
        .around(() -> JCuda.cudaMemcpyPeer(dst, dstDevice, src, srcDevice, count));
  }

  /** Like {@link #cudaMemcpyPeer}; the copy counts when it is queued. */
  public static int cudaMemcpyPeerAsync(
      Pointer dst, int dstDevice, Pointer src, int srcDevice, long count, cudaStream_t stream) {
    return RuntimeCalls.cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, count, stream)
        .around(() -> JCuda.cudaMemcpyPeerAsync(dst, dstDevice, src, srcDevice, count, stream));
  }

  /** Frees what the current device's primary context holds. */
  public static int cudaDeviceReset() {
    return RuntimeCalls.cudaDeviceReset().around(() -> JCuda.cudaDeviceReset());
  }
}
