package io.memtrace.cuda.internal;

import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_BUFFER_ID;

import java.util.function.Supplier;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Where one allocation came from: its context, and the id that CUDA never gives another. */
public final class Origin {
  private final CUdeviceptr pointer;
  private final @Nullable CUcontext context;
  private final long[] id = new long[1];
  private final boolean identified;

  /** Call it on the allocating thread, straight after the allocation. */
  public Origin(CUdeviceptr pointer) {
    this.pointer = pointer;
    context = Driver.currentContext();
    identified = readId(id) == Status.SUCCESS;
  }

  /** Whether the memory went with its context. Its address may be another allocation's by now. */
  public boolean isGone() {
    long[] now = new long[1];
    int status = identified ? readId(now) : Status.OTHER;
    return status == Status.SUCCESS ? now[0] != id[0] : status == Status.INVALID_VALUE;
  }

  /**
   * Makes a runtime call in the allocation's context. Left to itself, the runtime would use the
   * thread's current device, and create a context there.
   */
  public <T> T inside(Supplier<T> call) {
    if (context == null || Driver.currentHandle() == Handles.of(context)) {
      return call.get();
    }
    int status = Driver.status(() -> JCudaDriver.cuCtxPushCurrent(context));
    if (status != Status.SUCCESS) {
      throw new CudaException(CUresult.stringFor(status));
    }
    try {
      return call.get();
    } finally {
      Driver.ask(() -> JCudaDriver.cuCtxPopCurrent(new CUcontext()));
    }
  }

  private int readId(long[] result) {
    return Driver.status(
        () ->
            JCudaDriver.cuPointerGetAttribute(
                Pointer.to(result), CU_POINTER_ATTRIBUTE_BUFFER_ID, pointer));
  }
}
