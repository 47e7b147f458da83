package io.memtrace.cuda.internal;

import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;

import io.memtrace.Direction;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUmemorytype;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaPitchedPtr;

/** A copy's direction: what the call says, or else where the driver says that its ends lie. */
final class Directions {
  private enum Side {
    HOST,
    DEVICE,
    UNKNOWN
  }

  private Directions() {}

  static Direction of(int kind, Pointer source, Pointer target) {
    return kind == cudaMemcpyKind.cudaMemcpyDefault ? between(source, target) : named(kind);
  }

  static Direction of(cudaMemcpy3DParms copy) {
    return copy.kind == cudaMemcpyKind.cudaMemcpyDefault
        ? join(side(copy.srcArray, copy.srcPtr), side(copy.dstArray, copy.dstPtr))
        : named(copy.kind);
  }

  static Direction of(CUDA_MEMCPY2D copy) {
    return join(side(copy.srcMemoryType, copy.srcDevice), side(copy.dstMemoryType, copy.dstDevice));
  }

  static Direction of(CUDA_MEMCPY3D copy) {
    return join(side(copy.srcMemoryType, copy.srcDevice), side(copy.dstMemoryType, copy.dstDevice));
  }

  static Direction between(Pointer source, Pointer target) {
    return join(side(source), side(target));
  }

  private static Direction named(int kind) {
    return switch (kind) {
      case cudaMemcpyKind.cudaMemcpyHostToHost -> Direction.HOST_TO_HOST;
      case cudaMemcpyKind.cudaMemcpyHostToDevice -> Direction.HOST_TO_DEVICE;
      case cudaMemcpyKind.cudaMemcpyDeviceToHost -> Direction.DEVICE_TO_HOST;
      case cudaMemcpyKind.cudaMemcpyDeviceToDevice -> Direction.DEVICE_TO_DEVICE;
      default -> Direction.UNKNOWN;
    };
  }

  private static Direction join(Side from, Side to) {
    if (from == Side.UNKNOWN || to == Side.UNKNOWN) {
      return Direction.UNKNOWN;
    }
    if (from == Side.HOST) {
      return to == Side.HOST ? Direction.HOST_TO_HOST : Direction.HOST_TO_DEVICE;
    }
    return to == Side.HOST ? Direction.DEVICE_TO_HOST : Direction.DEVICE_TO_DEVICE;
  }

  private static Side side(cudaArray array, cudaPitchedPtr pitched) {
    return Handles.of(array) != 0 ? Side.DEVICE : side(pitched.ptr);
  }

  private static Side side(int memoryType, Pointer unified) {
    return switch (memoryType) {
      case CUmemorytype.CU_MEMORYTYPE_HOST -> Side.HOST;
      case CUmemorytype.CU_MEMORYTYPE_UNIFIED -> side(unified);
      default -> Side.DEVICE;
    };
  }

  private static Side side(Pointer pointer) {
    long address = Handles.address(pointer);
    if (address == 0) {
      return Side.HOST;
    }
    int[] type = new int[1];
    int status = Driver.attribute(type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
    if (status != Status.SUCCESS) {
      // The driver calls ordinary host memory an invalid value.
      return status == Status.INVALID_VALUE ? Side.HOST : Side.UNKNOWN;
    }
    // Managed pages move, and nothing tells where they are.
    int[] managed = new int[1];
    Driver.attribute(managed, CU_POINTER_ATTRIBUTE_IS_MANAGED, address);
    if (managed[0] != 0) {
      return Side.UNKNOWN;
    }
    return type[0] == CUmemorytype.CU_MEMORYTYPE_HOST ? Side.HOST : Side.DEVICE;
  }
}
