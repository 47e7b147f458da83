package io.memtrace.system.cuda.checks;

import static io.memtrace.Direction.DEVICE_TO_DEVICE;
import static io.memtrace.Direction.DEVICE_TO_HOST;
import static io.memtrace.Direction.HOST_TO_DEVICE;
import static io.memtrace.Direction.HOST_TO_HOST;
import static io.memtrace.Direction.UNKNOWN;
import static io.memtrace.Space.MANAGED;
import static io.memtrace.Space.PINNED;
import static io.memtrace.cuda.TracedDriver.cuCtxDestroy;
import static io.memtrace.cuda.TracedDriver.cuMemAlloc;
import static io.memtrace.cuda.TracedDriver.cuMemAllocAsync;
import static io.memtrace.cuda.TracedDriver.cuMemAllocFromPoolAsync;
import static io.memtrace.cuda.TracedDriver.cuMemAllocHost;
import static io.memtrace.cuda.TracedDriver.cuMemAllocManaged;
import static io.memtrace.cuda.TracedDriver.cuMemAllocPitch;
import static io.memtrace.cuda.TracedDriver.cuMemFree;
import static io.memtrace.cuda.TracedDriver.cuMemFreeAsync;
import static io.memtrace.cuda.TracedDriver.cuMemFreeHost;
import static io.memtrace.cuda.TracedDriver.cuMemHostAlloc;
import static io.memtrace.cuda.TracedDriver.cuMemcpy;
import static io.memtrace.cuda.TracedDriver.cuMemcpy2D;
import static io.memtrace.cuda.TracedDriver.cuMemcpy2DAsync;
import static io.memtrace.cuda.TracedDriver.cuMemcpy3D;
import static io.memtrace.cuda.TracedDriver.cuMemcpy3DAsync;
import static io.memtrace.cuda.TracedDriver.cuMemcpyAsync;
import static io.memtrace.cuda.TracedDriver.cuMemcpyDtoD;
import static io.memtrace.cuda.TracedDriver.cuMemcpyDtoDAsync;
import static io.memtrace.cuda.TracedDriver.cuMemcpyDtoH;
import static io.memtrace.cuda.TracedDriver.cuMemcpyDtoHAsync;
import static io.memtrace.cuda.TracedDriver.cuMemcpyHtoD;
import static io.memtrace.cuda.TracedDriver.cuMemcpyHtoDAsync;
import static io.memtrace.cuda.TracedDriver.cuMemcpyPeer;
import static io.memtrace.cuda.TracedDriver.cuMemcpyPeerAsync;
import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.error;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.outcome;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.Expect.thrown;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;
import static io.memtrace.system.cuda.checks.Gpu.TOO_MUCH;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_UNIFIED;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemAllocationType;
import jcuda.driver.CUmemLocation;
import jcuda.driver.CUmemLocationType;
import jcuda.driver.CUmemPoolProps;
import jcuda.driver.CUmemoryPool;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;

/** The wrappers of the driver API. */
final class DriverChecks {
  private DriverChecks() {}

  static void eachAllocatorGoesToItsSpace(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    CUdeviceptr device = new CUdeviceptr();
    CUdeviceptr managed = new CUdeviceptr();
    Pointer pinned = new Pointer();
    long[] pitch = new long[1];
    ok(cuMemAlloc(device, 1001));
    ok(cuMemAllocPitch(new CUdeviceptr(), pitch, 100, 7, 4));
    ok(cuMemAllocManaged(managed, 2002, 1));
    ok(cuMemAllocHost(pinned, 3003));
    ok(cuMemHostAlloc(new Pointer(), 4004, 0));
    that(pitch[0] > 100, "padded rows");
    held(gpu.traffic(), FIRST, 2, 0, 1001 + pitch[0] * 7);
    held(gpu.traffic(), MANAGED, 1, 0, 2002);
    held(gpu.traffic(), PINNED, 2, 0, 7007);

    ok(cuMemFree(device));
    ok(cuMemFree(managed));
    ok(cuMemFreeHost(pinned));
    held(gpu.traffic(), FIRST, 2, 1, pitch[0] * 7);
    held(gpu.traffic(), MANAGED, 1, 1, 0);
    held(gpu.traffic(), PINNED, 2, 1, 4004);
    ok(cuCtxDestroy(context));
  }

  static void streamOrderedMemoryGoesToTheDeviceOfItsStreamOrPool(Gpu gpu) {
    Space second = Gpu.requireSecond();
    CUcontext other = Gpu.createContext(1);
    CUstream stream = Gpu.createStream();
    CUcontext context = Gpu.createContext(0);
    CUmemPoolProps properties = new CUmemPoolProps();
    properties.allocType = CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location = new CUmemLocation();
    properties.location.type = CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;
    properties.location.id = 1;
    properties.win32SecurityAttributes = new Pointer();
    CUmemoryPool pool = new CUmemoryPool();
    ok(JCudaDriver.cuMemPoolCreate(pool, properties));

    CUdeviceptr byStream = new CUdeviceptr();
    CUdeviceptr byPool = new CUdeviceptr();
    ok(cuMemAllocAsync(byStream, 11, stream));
    ok(cuMemAllocFromPoolAsync(byPool, 200, pool, new CUstream()));
    held(gpu.traffic(), second, 2, 0, 211);
    ok(cuMemFreeAsync(byStream, stream));
    ok(cuMemFreeAsync(byPool, new CUstream()));
    held(gpu.traffic(), second, 2, 2, 0);
    held(gpu.traffic(), FIRST, 0, 0, 0);
    ok(cuCtxDestroy(context));
    ok(cuCtxDestroy(other));
  }

  static void pinnedMemoryCanBeFreedThroughItsByteBuffer(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    Pointer pinned = new Pointer();
    ok(cuMemAllocHost(pinned, 77));
    ok(cuMemFreeHost(Pointer.to(pinned.getByteBuffer())));
    held(gpu.traffic(), PINNED, 1, 1, 0);
    ok(cuCtxDestroy(context));
  }

  static void pinnedMemoryThatIsTooLargeForAByteBufferCountsThoughJcudaThrows(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    Pointer pinned = new Pointer();
    thrown(IllegalArgumentException.class, () -> cuMemAllocHost(pinned, 1L << 31));
    held(gpu.traffic(), PINNED, 1, 0, 1L << 31);
    ok(cuMemFreeHost(pinned));
    held(gpu.traffic(), PINNED, 1, 1, 0);
    ok(cuCtxDestroy(context));
  }

  static void failuresEndAsTheyDoInJcudaAndCountNothing(Gpu gpu) {
    error(gpu, 201, "CUDA_ERROR_INVALID_CONTEXT", () -> cuMemAlloc(new CUdeviceptr(), 8));
    CUcontext context = Gpu.createContext(0);
    error(gpu, 2, "CUDA_ERROR_OUT_OF_MEMORY", () -> cuMemAlloc(new CUdeviceptr(), TOO_MUCH));
    equal(outcome(() -> JCudaDriver.cuMemAlloc(null, 8)), outcome(() -> cuMemAlloc(null, 8)));
    equal(outcome(() -> JCudaDriver.cuMemFreeHost(null)), outcome(() -> cuMemFreeHost(null)));
    equal(outcome(() -> JCudaDriver.cuMemcpy2D(null)), outcome(() -> cuMemcpy2D(null)));
    error(
        gpu,
        1,
        "CUDA_ERROR_INVALID_VALUE",
        () -> cuMemcpyHtoD(new CUdeviceptr(), Pointer.to(new byte[8]), 8));
    equal(0, gpu.traffic().spaces().size());
    copied(gpu.traffic(), HOST_TO_DEVICE, 0, 0);
    ok(cuCtxDestroy(context));
  }

  static void copiesCountByTheirName(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    CUstream stream = Gpu.createStream();
    CUdeviceptr a = new CUdeviceptr();
    CUdeviceptr b = new CUdeviceptr();
    Pointer pinned = new Pointer();
    ok(cuMemAlloc(a, 4096));
    ok(cuMemAlloc(b, 4096));
    ok(cuMemAllocHost(pinned, 4096));
    ok(cuMemcpyHtoD(a, pinned, 1));
    ok(cuMemcpyHtoDAsync(a, pinned, 20, stream));
    ok(cuMemcpyDtoH(pinned, a, 3));
    ok(cuMemcpyDtoHAsync(pinned, a, 40, stream));
    ok(cuMemcpyDtoD(b, a, 5));
    ok(cuMemcpyDtoDAsync(b, a, 60, stream));
    ok(cuMemcpyPeer(b, context, a, context, 700));
    ok(cuMemcpyPeerAsync(b, context, a, context, 1000, stream));
    copied(gpu.traffic(), HOST_TO_DEVICE, 2, 21);
    copied(gpu.traffic(), DEVICE_TO_HOST, 2, 43);
    copied(gpu.traffic(), DEVICE_TO_DEVICE, 4, 1765);
    ok(cuCtxDestroy(context));
  }

  static void aCopyBetweenAddressesTakesItsDirectionFromThemEvenIfTheyWereNotTraced(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    CUdeviceptr device = new CUdeviceptr();
    CUdeviceptr pinned = new CUdeviceptr();
    CUdeviceptr managed = new CUdeviceptr();
    ok(JCudaDriver.cuMemAlloc(device, 4096));
    ok(JCudaDriver.cuMemAllocHost(pinned, 4096));
    ok(JCudaDriver.cuMemAllocManaged(managed, 4096, 1));
    ok(cuMemcpy(device.withByteOffset(9), pinned, 1));
    ok(cuMemcpyAsync(pinned, device, 20, new CUstream()));
    ok(cuMemcpy(device, device.withByteOffset(2048), 300));
    ok(cuMemcpy(pinned, pinned.withByteOffset(2048), 400));
    ok(cuMemcpy(managed, device, 500));
    copied(gpu.traffic(), HOST_TO_DEVICE, 1, 1);
    copied(gpu.traffic(), DEVICE_TO_HOST, 1, 20);
    copied(gpu.traffic(), DEVICE_TO_DEVICE, 1, 300);
    copied(gpu.traffic(), HOST_TO_HOST, 1, 400);
    copied(gpu.traffic(), UNKNOWN, 1, 500);
    ok(cuCtxDestroy(context));
  }

  static void rectangularCopiesLeaveOutThePadding(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    CUdeviceptr device = new CUdeviceptr();
    CUdeviceptr pinned = new CUdeviceptr();
    ok(cuMemAlloc(device, 4096));
    ok(cuMemAllocHost(pinned, 4096));

    CUDA_MEMCPY2D up = new CUDA_MEMCPY2D();
    up.srcMemoryType = CU_MEMORYTYPE_HOST;
    up.srcHost = pinned;
    up.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    up.dstDevice = device;
    up.srcPitch = up.dstPitch = 512;
    up.WidthInBytes = 10;
    up.Height = 3;
    ok(cuMemcpy2D(up));
    ok(cuMemcpy2DAsync(up, new CUstream()));
    copied(gpu.traffic(), HOST_TO_DEVICE, 2, 60);

    CUDA_MEMCPY3D down = new CUDA_MEMCPY3D();
    down.srcMemoryType = down.dstMemoryType = CU_MEMORYTYPE_UNIFIED;
    down.srcDevice = device;
    down.dstDevice = pinned;
    down.srcPitch = down.dstPitch = 512;
    down.srcHeight = down.dstHeight = down.Height = 3;
    down.WidthInBytes = 7;
    down.Depth = 2;
    ok(cuMemcpy3D(down));
    ok(cuMemcpy3DAsync(down, new CUstream()));
    copied(gpu.traffic(), DEVICE_TO_HOST, 2, 84);
    ok(cuCtxDestroy(context));
  }

  static void threadsThatGetEachOthersAddressesLoseNothing(Gpu gpu) {
    CUcontext context = Gpu.createContext(0);
    Runnable churn =
        Memtrace.wrap(
            () -> {
              ok(JCudaDriver.cuCtxSetCurrent(context));
              for (int i = 0; i < 500; i++) {
                CUdeviceptr pointer = new CUdeviceptr();
                ok(cuMemAlloc(pointer, 64));
                ok(cuMemFree(pointer));
              }
            });
    Stream.generate(() -> CompletableFuture.runAsync(churn, task -> new Thread(task).start()))
        .limit(4)
        .toList()
        .forEach(CompletableFuture::join);
    held(gpu.traffic(), FIRST, 2000, 2000, 0);
    ok(cuCtxDestroy(context));
  }
}
