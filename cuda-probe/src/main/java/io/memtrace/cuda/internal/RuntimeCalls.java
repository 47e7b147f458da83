package io.memtrace.cuda.internal;

import io.memtrace.Direction;
import io.memtrace.Space;
import jcuda.Pointer;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaStream_t;

/** What each memory call of {@code JCuda} means. Every method describes the call of its name. */
public final class RuntimeCalls {
  private RuntimeCalls() {}

  public static Call cudaMalloc(Pointer pointer, long size) {
    return new Call(Allocate.device(pointer, size));
  }

  public static Call cudaMallocPitch(Pointer pointer, long[] pitch, long width, long height) {
    return new Call(
        Allocate.pitched(
            () -> pointer,
            () -> Sizes.product(width, height),
            () -> Sizes.product(pitch[0], height)));
  }

  public static Call cudaMalloc3D(cudaPitchedPtr pitched, cudaExtent extent) {
    return new Call(
        Allocate.pitched(
            () -> pitched.ptr,
            () -> Sizes.product(extent.width, extent.height, extent.depth),
            () -> Sizes.product(pitched.pitch, extent.height, extent.depth)));
  }

  public static Call cudaMallocManaged(Pointer pointer, long size, int flags) {
    return new Call(Allocate.in(Space.MANAGED, pointer, size));
  }

  public static Call cudaMallocHost(Pointer pointer, long size) {
    return new Call(Allocate.in(Space.PINNED, pointer, size));
  }

  public static Call cudaHostAlloc(Pointer pointer, long size, int flags) {
    return new Call(Allocate.in(Space.PINNED, pointer, size));
  }

  public static Call cudaFree(Pointer pointer) {
    return new Call(new Free(() -> Handles.address(pointer)));
  }

  public static Call cudaFreeHost(Pointer pointer) {
    return new Call(new Free(() -> Handles.address(pointer)));
  }

  public static Call cudaMemcpy(Pointer dst, Pointer src, long count, int kind) {
    return new Call(new Copy(() -> Directions.of(kind, src, dst), () -> count));
  }

  public static Call cudaMemcpyAsync(
      Pointer dst, Pointer src, long count, int kind, cudaStream_t stream) {
    return cudaMemcpy(dst, src, count, kind);
  }

  public static Call cudaMemcpy2D(
      Pointer dst, long dstPitch, Pointer src, long srcPitch, long width, long height, int kind) {
    return new Call(
        new Copy(() -> Directions.of(kind, src, dst), () -> Sizes.product(width, height)));
  }

  public static Call cudaMemcpy2DAsync(
      Pointer dst,
      long dstPitch,
      Pointer src,
      long srcPitch,
      long width,
      long height,
      int kind,
      cudaStream_t stream) {
    return cudaMemcpy2D(dst, dstPitch, src, srcPitch, width, height, kind);
  }

  public static Call cudaMemcpy3D(cudaMemcpy3DParms copy) {
    return new Call(new Copy(() -> Directions.of(copy), () -> Sizes.of(copy)));
  }

  public static Call cudaMemcpy3DAsync(cudaMemcpy3DParms copy, cudaStream_t stream) {
    return cudaMemcpy3D(copy);
  }

  public static Call cudaMemcpyPeer(
      Pointer dst, int dstDevice, Pointer src, int srcDevice, long count) {
    return new Call(new Copy(() -> Direction.DEVICE_TO_DEVICE, () -> count));
  }

  public static Call cudaMemcpyPeerAsync(
      Pointer dst, int dstDevice, Pointer src, int srcDevice, long count, cudaStream_t stream) {
    return cudaMemcpyPeer(dst, dstDevice, src, srcDevice, count);
  }

  public static Call cudaDeviceReset() {
    return new Call(new EndContext.RuntimeReset());
  }
}
