package io.memtrace.cuda.internal;

import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import org.jspecify.annotations.Nullable;

/** Reads the numbers in JCuda's objects. The getters are protected, so a subclass copies them. */
final class Handles {
  private Handles() {}

  /** The address with its offset; 0 for null, and for a pointer to a Java array or buffer. */
  static long address(@Nullable Pointer pointer) {
    return pointer == null ? 0 : new OpenPointer(pointer).address();
  }

  /** The value of a context, device or array; 0 for null. */
  static long of(@Nullable NativePointerObject object) {
    return object == null ? 0 : new OpenHandle(object).value();
  }

  static CUdeviceptr pointerTo(long address) {
    return new CUdeviceptr().withByteOffset(address);
  }

  private static final class OpenPointer extends Pointer {
    OpenPointer(Pointer other) {
      super(other);
    }

    long address() {
      long address = getNativePointer() + getByteOffset();
      // Programs put a foreign address in the offset of a null pointer. Only the text tells that
      // from an offset into a Java buffer.
      boolean onlyOffset = address != 0 && getNativePointer() == 0;
      return onlyOffset && !toString().startsWith("Pointer[nativePointer=") ? 0 : address;
    }
  }

  private static final class OpenHandle extends NativePointerObject {
    OpenHandle(NativePointerObject other) {
      super(other);
    }

    long value() {
      return getNativePointer();
    }
  }
}
