package io.memtrace.cuda.internal;

import java.util.function.IntSupplier;
import jcuda.CudaException;
import jcuda.driver.CUresult;
import jcuda.runtime.cudaError;

/** A call's result as a number, whether JCuda returned it or threw it. */
final class Status {
  /** The two APIs agree on these numbers. */
  static final int SUCCESS = 0;

  static final int INVALID_VALUE = 1;
  static final int OUT_OF_MEMORY = 2;

  /** An error that has no name, or an exception that is not CUDA's. */
  static final int OTHER = -1;

  /** The native code threw {@code IllegalArgumentException}. */
  static final int ILLEGAL_ARGUMENT = -2;

  private static final int HIGHEST = 999;

  private Status() {}

  /** Makes a call of our own, under either of JCuda's exception settings. */
  static int of(IntSupplier call) {
    try {
      return call.getAsInt();
    } catch (CudaException thrown) {
      return of(thrown);
    }
  }

  /** A {@code CudaException} has no code, only the error's name as its message. */
  static int of(Throwable thrown) {
    if (thrown instanceof IllegalArgumentException) {
      return ILLEGAL_ARGUMENT;
    }
    String name = thrown instanceof CudaException ? thrown.getMessage() : null;
    if (name != null) {
      boolean driver = name.startsWith("CUDA_");
      for (int code = 1; code <= HIGHEST; code++) {
        if (name.equals(driver ? CUresult.stringFor(code) : cudaError.stringFor(code))) {
          return code;
        }
      }
    }
    return OTHER;
  }
}
