package io.memtrace.system.cuda.checks;

import static io.memtrace.Direction.DEVICE_TO_DEVICE;
import static io.memtrace.Direction.DEVICE_TO_HOST;
import static io.memtrace.Direction.HOST_TO_DEVICE;
import static io.memtrace.Direction.HOST_TO_HOST;
import static io.memtrace.Space.MANAGED;
import static io.memtrace.Space.PINNED;
import static io.memtrace.cuda.TracedDriver.cuMemAlloc;
import static io.memtrace.cuda.TracedDriver.cuMemFree;
import static io.memtrace.cuda.TracedRuntime.cudaFree;
import static io.memtrace.cuda.TracedRuntime.cudaFreeHost;
import static io.memtrace.cuda.TracedRuntime.cudaHostAlloc;
import static io.memtrace.cuda.TracedRuntime.cudaMalloc;
import static io.memtrace.cuda.TracedRuntime.cudaMalloc3D;
import static io.memtrace.cuda.TracedRuntime.cudaMallocHost;
import static io.memtrace.cuda.TracedRuntime.cudaMallocManaged;
import static io.memtrace.cuda.TracedRuntime.cudaMallocPitch;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpy;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpy2D;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpy2DAsync;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpy3D;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpy3DAsync;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpyAsync;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpyPeer;
import static io.memtrace.cuda.TracedRuntime.cudaMemcpyPeerAsync;
import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.error;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.outcome;
import static io.memtrace.system.cuda.checks.Expect.that;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;
import static io.memtrace.system.cuda.checks.Gpu.TOO_MUCH;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;

import io.memtrace.Space;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaStream_t;

/** The wrappers of the runtime API. */
final class RuntimeChecks {
  private RuntimeChecks() {}

  static void eachAllocatorGoesToItsSpace(Gpu gpu) {
    Pointer device = new Pointer();
    Pointer managed = new Pointer();
    Pointer pinned = new Pointer();
    Pointer mapped = new Pointer();
    ok(cudaMalloc(device, 1001));
    ok(cudaMallocManaged(managed, 2002, JCuda.cudaMemAttachGlobal));
    ok(cudaMallocHost(pinned, 3003));
    ok(cudaHostAlloc(mapped, 4004, JCuda.cudaHostAllocMapped));
    held(gpu.traffic(), FIRST, 1, 0, 1001);
    held(gpu.traffic(), MANAGED, 1, 0, 2002);
    held(gpu.traffic(), PINNED, 2, 0, 7007);

    ok(cudaFree(device));
    ok(cudaFree(managed));
    ok(cudaFreeHost(pinned));
    held(gpu.traffic(), FIRST, 1, 1, 0);
    held(gpu.traffic(), MANAGED, 1, 1, 0);
    held(gpu.traffic(), PINNED, 2, 1, 4004);
  }

  static void pitchedMemoryCountsWithItsPadding(Gpu gpu) {
    long[] pitch = new long[3];
    cudaPitchedPtr volume = new cudaPitchedPtr();
    ok(cudaMallocPitch(new Pointer(), pitch, 100, 7));
    ok(cudaMalloc3D(volume, new cudaExtent(100, 3, 5)));
    that(pitch[0] > 100 && volume.pitch > 100, "padded rows");
    held(gpu.traffic(), FIRST, 2, 0, pitch[0] * 7 + volume.pitch * 15);
    ok(cudaFree(volume.ptr));
    held(gpu.traffic(), FIRST, 2, 1, pitch[0] * 7);
  }

  static void aFreeFindsItsMemoryFromAnotherDeviceAndThroughTheOtherApi(Gpu gpu) {
    Space second = Gpu.requireSecond();
    CUdeviceptr byRuntime = new CUdeviceptr();
    CUdeviceptr byDriver = new CUdeviceptr();
    ok(JCuda.cudaSetDevice(1));
    ok(cudaMalloc(byRuntime, 11));
    ok(cuMemAlloc(byDriver, 200));
    ok(JCuda.cudaSetDevice(0));
    ok(cuMemFree(byRuntime));
    held(gpu.traffic(), second, 2, 1, 200);
    ok(cudaFree(byDriver));
    held(gpu.traffic(), second, 2, 2, 0);
    held(gpu.traffic(), FIRST, 0, 0, 0);
  }

  static void aFreeGoesByTheAddressAndNotByThePointerObject(Gpu gpu) {
    Pointer reused = new Pointer();
    ok(cudaMalloc(reused, 11));
    Pointer first = reused.withByteOffset(8).withByteOffset(-8);
    ok(cudaMalloc(reused, 200));
    ok(cudaFree(first));
    held(gpu.traffic(), FIRST, 2, 1, 200);
  }

  static void zeroBytesAreARequestAndTheNullPointerFreesNothing(Gpu gpu) {
    Pointer nothing = new Pointer();
    ok(cudaMalloc(nothing, 0));
    ok(cudaFree(nothing));
    held(gpu.traffic(), FIRST, 1, 0, 0);
  }

  static void runningOutOfMemoryIsNoAllocation(Gpu gpu) {
    error(gpu, 2, "cudaErrorMemoryAllocation", () -> cudaMalloc(new Pointer(), TOO_MUCH));
    held(gpu.traffic(), FIRST, 0, 0, 0);
    error(gpu, 2, "cudaErrorMemoryAllocation", JCuda::cudaGetLastError);
  }

  static void aFailedFreeLeavesTheBytesLiveAndTheSpaceIncomplete(Gpu gpu) {
    Pointer device = new Pointer();
    ok(cudaMalloc(device, 77));
    error(gpu, 1, "cudaErrorInvalidValue", () -> cudaFreeHost(device));
    held(gpu.traffic(), FIRST, 1, 0, 77);
    ok(cudaFree(device));
    held(gpu.traffic(), FIRST, 1, 1, 0);
    equal(false, gpu.traffic().allocations(FIRST).complete());
  }

  static void badArgumentsEndAsTheyDoInJcudaAndCountNothing(Gpu gpu) {
    Pointer host = Pointer.to(new byte[8]);
    equal(outcome(() -> JCuda.cudaMalloc(null, 8)), outcome(() -> cudaMalloc(null, 8)));
    equal(outcome(() -> JCuda.cudaFree(null)), outcome(() -> cudaFree(null)));
    equal(
        outcome(() -> JCuda.cudaMemcpy(host, host, 8, cudaMemcpyDefault)),
        outcome(() -> cudaMemcpy(host, host, 8, cudaMemcpyDefault)));
    equal(0, gpu.traffic().spaces().size());
    copied(gpu.traffic(), HOST_TO_HOST, 0, 0);
  }

  static void plainCopiesCountByTheirKind(Gpu gpu) {
    Pointer a = new Pointer();
    Pointer b = new Pointer();
    Pointer pinned = new Pointer();
    cudaStream_t stream = new cudaStream_t();
    ok(cudaMalloc(a, 4096));
    ok(cudaMalloc(b, 4096));
    ok(cudaMallocHost(pinned, 4096));
    ok(cudaMemcpy(a, Pointer.to(new byte[100]), 100, cudaMemcpyHostToDevice));
    ok(cudaMemcpy(a, pinned, 0, cudaMemcpyHostToDevice));
    ok(cudaMemcpy(pinned, Pointer.to(new byte[5]), 5, cudaMemcpyHostToHost));
    ok(cudaMemcpyAsync(pinned, a, 60, cudaMemcpyDeviceToHost, stream));
    ok(cudaMemcpy(b, a, 1, cudaMemcpyDeviceToDevice));
    ok(cudaMemcpyPeer(b, 0, a, 0, 20));
    ok(cudaMemcpyPeerAsync(b, 0, a, 0, 300, stream));
    copied(gpu.traffic(), HOST_TO_DEVICE, 1, 100);
    copied(gpu.traffic(), HOST_TO_HOST, 1, 5);
    copied(gpu.traffic(), DEVICE_TO_HOST, 1, 60);
    copied(gpu.traffic(), DEVICE_TO_DEVICE, 3, 321);
  }

  static void rectangularCopiesLeaveOutThePaddingAndTakeADefaultKindFromTheAddresses(Gpu gpu) {
    cudaMemcpy3DParms copy = new cudaMemcpy3DParms();
    copy.extent = new cudaExtent(10, 3, 2);
    copy.kind = cudaMemcpyDefault;
    ok(cudaMalloc3D(copy.srcPtr, copy.extent));
    ok(cudaMalloc3D(copy.dstPtr, copy.extent));
    ok(cudaMemcpy3D(copy));
    ok(cudaMemcpy3DAsync(copy, new cudaStream_t()));
    copied(gpu.traffic(), DEVICE_TO_DEVICE, 2, 120);

    Pointer device = copy.srcPtr.ptr;
    long pitch = copy.srcPtr.pitch;
    Pointer array = Pointer.to(new byte[100]).withByteOffset(4);
    Pointer pinned = new Pointer();
    ok(cudaMallocHost(pinned, 100));
    ok(cudaMemcpy2D(device, pitch, array, 16, 10, 3, cudaMemcpyDefault));
    ok(cudaMemcpy2D(device, pitch, array, 16, 1, 2, cudaMemcpyHostToDevice));
    ok(
        cudaMemcpy2DAsync(
            pinned,
            16,
            device.withByteOffset(2),
            pitch,
            7,
            3,
            cudaMemcpyDefault,
            new cudaStream_t()));
    copied(gpu.traffic(), HOST_TO_DEVICE, 2, 32);
    copied(gpu.traffic(), DEVICE_TO_HOST, 1, 21);
  }

  static void theWidthOfACopyIntoAnArrayCountsElements(Gpu gpu) {
    cudaMemcpy3DParms copy = new cudaMemcpy3DParms();
    copy.extent = new cudaExtent(5, 3, 2);
    copy.kind = cudaMemcpyDefault;
    cudaChannelFormatDesc twoInts = new cudaChannelFormatDesc(32, 32, 0, 0, 0);
    ok(JCuda.cudaMalloc3DArray(copy.dstArray, twoInts, copy.extent));
    ok(cudaMalloc3D(copy.srcPtr, new cudaExtent(40, 3, 2)));
    ok(cudaMemcpy3D(copy));
    copied(gpu.traffic(), DEVICE_TO_DEVICE, 1, 5 * 8 * 3 * 2);
  }
}
