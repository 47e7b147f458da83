package io.memtrace.cuda.internal;

import io.memtrace.Direction;
import io.memtrace.Space;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemoryPool;
import jcuda.driver.CUstream;

/**
 * What each memory call of {@code JCudaDriver} means. Every method describes the call of its name.
 */
public final class DriverCalls {
  private DriverCalls() {}

  public static Call cuMemAlloc(CUdeviceptr pointer, long size) {
    return new Call(Allocate.device(pointer, size));
  }

  public static Call cuMemAllocPitch(
      CUdeviceptr pointer, long[] pitch, long width, long height, int elementSize) {
    return new Call(
        Allocate.pitched(
            () -> pointer,
            () -> Sizes.product(width, height),
            () -> Sizes.product(pitch[0], height)));
  }

  public static Call cuMemAllocAsync(CUdeviceptr pointer, long size, CUstream stream) {
    return new Call(new AllocateFromPool(pointer, size, stream));
  }

  public static Call cuMemAllocFromPoolAsync(
      CUdeviceptr pointer, long size, CUmemoryPool pool, CUstream stream) {
    return new Call(new AllocateFromPool(pointer, size, stream));
  }

  public static Call cuMemAllocManaged(CUdeviceptr pointer, long size, int flags) {
    return new Call(Allocate.in(Space.MANAGED, pointer, size));
  }

  public static Call cuMemAllocHost(Pointer pointer, long size) {
    return new Call(Allocate.in(Space.PINNED, pointer, size));
  }

  public static Call cuMemHostAlloc(Pointer pointer, long size, int flags) {
    return new Call(Allocate.in(Space.PINNED, pointer, size));
  }

  public static Call cuMemFree(CUdeviceptr pointer) {
    return new Call(new Free(() -> Handles.address(pointer)));
  }

  public static Call cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
    return cuMemFree(pointer);
  }

  public static Call cuMemFreeHost(Pointer pointer) {
    return new Call(new Free(() -> Driver.pinnedAddress(pointer)));
  }

  public static Call cuMemcpy(CUdeviceptr dst, CUdeviceptr src, long count) {
    return new Call(new Copy(() -> Directions.between(src, dst), () -> count));
  }

  public static Call cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, long count, CUstream stream) {
    return cuMemcpy(dst, src, count);
  }

  public static Call cuMemcpyHtoD(CUdeviceptr dst, Pointer src, long count) {
    return new Call(new Copy(() -> Direction.HOST_TO_DEVICE, () -> count));
  }

  public static Call cuMemcpyHtoDAsync(CUdeviceptr dst, Pointer src, long count, CUstream stream) {
    return cuMemcpyHtoD(dst, src, count);
  }

  public static Call cuMemcpyDtoH(Pointer dst, CUdeviceptr src, long count) {
    return new Call(new Copy(() -> Direction.DEVICE_TO_HOST, () -> count));
  }

  public static Call cuMemcpyDtoHAsync(Pointer dst, CUdeviceptr src, long count, CUstream stream) {
    return cuMemcpyDtoH(dst, src, count);
  }

  public static Call cuMemcpyDtoD(CUdeviceptr dst, CUdeviceptr src, long count) {
    return new Call(new Copy(() -> Direction.DEVICE_TO_DEVICE, () -> count));
  }

  public static Call cuMemcpyDtoDAsync(
      CUdeviceptr dst, CUdeviceptr src, long count, CUstream stream) {
    return cuMemcpyDtoD(dst, src, count);
  }

  public static Call cuMemcpy2D(CUDA_MEMCPY2D copy) {
    return new Call(
        new Copy(() -> Directions.of(copy), () -> Sizes.product(copy.WidthInBytes, copy.Height)));
  }

  public static Call cuMemcpy2DAsync(CUDA_MEMCPY2D copy, CUstream stream) {
    return cuMemcpy2D(copy);
  }

  public static Call cuMemcpy3D(CUDA_MEMCPY3D copy) {
    return new Call(
        new Copy(
            () -> Directions.of(copy),
            () -> Sizes.product(copy.WidthInBytes, copy.Height, copy.Depth)));
  }

  public static Call cuMemcpy3DAsync(CUDA_MEMCPY3D copy, CUstream stream) {
    return cuMemcpy3D(copy);
  }

  public static Call cuMemcpyPeer(
      CUdeviceptr dst, CUcontext dstContext, CUdeviceptr src, CUcontext srcContext, long count) {
    return new Call(new Copy(() -> Direction.DEVICE_TO_DEVICE, () -> count));
  }

  public static Call cuMemcpyPeerAsync(
      CUdeviceptr dst,
      CUcontext dstContext,
      CUdeviceptr src,
      CUcontext srcContext,
      long count,
      CUstream stream) {
    return cuMemcpyPeer(dst, dstContext, src, srcContext, count);
  }

  public static Call cuCtxDestroy(CUcontext context) {
    return new Call(new EndContext.Destroy(context));
  }

  public static Call cuDevicePrimaryCtxReset(CUdevice device) {
    return new Call(new EndContext.PrimaryReset(device));
  }

  public static Call cuDevicePrimaryCtxRelease(CUdevice device) {
    return new Call(new EndContext.PrimaryRelease(device));
  }
}
