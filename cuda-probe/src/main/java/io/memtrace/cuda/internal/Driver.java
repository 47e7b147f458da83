package io.memtrace.cuda.internal;

import io.memtrace.internal.guard.Preload;
import java.nio.ByteBuffer;
import java.util.function.IntSupplier;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/**
 * Questions to the driver. Unlike the runtime, it creates no context when asked, and has no last
 * error to overwrite.
 */
final class Driver {
  /** A program on the runtime API may lack the driver API's native library. */
  private static volatile boolean unloadable;

  private static boolean asked;

  private Driver() {}

  static int status(IntSupplier call) {
    if (!asked) {
      // The first question may initialise JCudaDriver, which the program may yet need.
      Preload.requireRoom();
      asked = true;
    }
    try {
      return unloadable ? Status.OTHER : Status.of(call);
    } catch (LinkageError noLibrary) {
      unloadable = true;
      return Status.OTHER;
    }
  }

  /** Makes a call, and says whether it succeeded. */
  static boolean ask(IntSupplier call) {
    return status(call) == Status.SUCCESS;
  }

  static @Nullable CUcontext currentContext() {
    CUcontext context = new CUcontext();
    boolean answered = ask(() -> JCudaDriver.cuCtxGetCurrent(context));
    return answered && Handles.of(context) != 0 ? context : null;
  }

  /** The handle of this thread's context, or 0. */
  static long currentHandle() {
    return Handles.of(currentContext());
  }

  static @Nullable CUdevice currentDevice() {
    CUdevice device = new CUdevice();
    return ask(() -> JCudaDriver.cuCtxGetDevice(device)) ? device : null;
  }

  static @Nullable CUdevice deviceOf(@Nullable CUstream stream) {
    CUcontext context = new CUcontext();
    if (Handles.of(stream) == 0
        || !ask(() -> JCudaDriver.cuStreamGetCtx(stream, context))
        || !ask(() -> JCudaDriver.cuCtxPushCurrent(context))) {
      return currentDevice();
    }
    CUdevice device = currentDevice();
    ask(() -> JCudaDriver.cuCtxPopCurrent(context));
    return device;
  }

  /** False also where the driver does not say. */
  static boolean primaryIs(boolean active, CUdevice device) {
    int[] state = new int[1];
    return ask(() -> JCudaDriver.cuDevicePrimaryCtxGetState(device, new int[1], state))
        && (state[0] != 0) == active;
  }

  /** Reads an attribute of an address into the array's one element, and returns the status. */
  static int attribute(int[] value, int attribute, long address) {
    return status(
        () ->
            JCudaDriver.cuPointerGetAttribute(
                Pointer.to(value), attribute, Handles.pointerTo(address)));
  }

  /** {@code cuMemFreeHost} also takes a pointer made anew from the memory's byte buffer. */
  static long pinnedAddress(Pointer pointer) {
    long address = Handles.address(pointer);
    ByteBuffer buffer = address == 0 ? pointer.getByteBuffer() : null;
    CUdeviceptr mapped = new CUdeviceptr();
    return buffer != null
            && buffer.isDirect()
            && ask(() -> JCudaDriver.cuMemHostGetDevicePointer(mapped, pointer, 0))
        ? Handles.address(mapped)
        : address;
  }
}
