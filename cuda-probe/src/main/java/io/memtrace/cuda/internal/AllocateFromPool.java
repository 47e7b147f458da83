package io.memtrace.cuda.internal;

import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.cuda.internal.holdings.Holdings;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;

/** A stream-ordered allocation. It belongs to no context, and need not be on the current device. */
record AllocateFromPool(CUdeviceptr pointer, long size, CUstream stream) implements Effect {
  @Override
  public void succeeded() {
    long address = Handles.address(pointer);
    int[] ordinal = new int[1];
    int status = Driver.attribute(ordinal, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, address);
    Space space = status == Status.SUCCESS ? Space.device(ordinal[0]) : spaceOfStream();
    Holdings.add(space, address, size, null);
  }

  @Override
  public void failed(int status) {
    if (status == Status.OUT_OF_MEMORY) {
      Memtrace.allocationFailed(spaceOfStream(), Sizes.product(size));
    }
  }

  private Space spaceOfStream() {
    CUdevice device = Driver.deviceOf(stream);
    if (device == null) {
      throw new IllegalStateException("the driver does not name the device of " + stream);
    }
    return Space.device((int) Handles.of(device));
  }
}
