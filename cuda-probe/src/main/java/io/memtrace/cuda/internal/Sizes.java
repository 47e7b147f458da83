package io.memtrace.cuda.internal;

import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;

/** The sizes of calls, in bytes. */
final class Sizes {
  private Sizes() {}

  /** CUDA's sizes are unsigned, and a request that fails may be absurd: the product saturates. */
  static long product(long... factors) {
    long product = 1;
    for (long factor : factors) {
      boolean over = factor < 0 || (factor != 0 && product > Long.MAX_VALUE / factor);
      product = product == 0 ? 0 : over ? Long.MAX_VALUE : product * factor;
    }
    return product;
  }

  /** Where an array takes part, the width counts its elements. */
  static long of(cudaMemcpy3DParms copy) {
    cudaArray array = Handles.of(copy.srcArray) != 0 ? copy.srcArray : copy.dstArray;
    long element = Handles.of(array) != 0 ? elementBytes(array) : 1;
    return product(copy.extent.width, element, copy.extent.height, copy.extent.depth);
  }

  private static long elementBytes(cudaArray array) {
    cudaChannelFormatDesc bits = new cudaChannelFormatDesc();
    int status = Status.of(() -> JCuda.cudaArrayGetInfo(bits, new cudaExtent(), new int[1], array));
    if (status != Status.SUCCESS) {
      throw new IllegalStateException("cudaArrayGetInfo gave error " + status);
    }
    return ((long) bits.x + bits.y + bits.z + bits.w) / Byte.SIZE;
  }
}
