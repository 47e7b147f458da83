package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.ok;

import io.memtrace.Memtrace;
import jcuda.driver.CUcontext;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** Opens scopes before anything has started CUDA, and then asks the driver. Run it recorded. */
public final class Untouched {
  private Untouched() {}

  public static void main(String[] arguments) {
    Memtrace.scope("before JCuda is loaded").close();
    JCudaDriver.setExceptionsEnabled(true);
    Memtrace.scope("before the driver is initialised").close();
    JCudaDriver.setExceptionsEnabled(false);
    equal(CUresult.CUDA_ERROR_NOT_INITIALIZED, JCudaDriver.cuCtxGetCurrent(new CUcontext()));

    ok(JCudaDriver.cuInit(0));
    Memtrace.scope("before there is a context").close();
    equal(new CUcontext(), Gpu.currentContext());
    for (int ordinal = 0; ordinal < Gpu.count(); ordinal++) {
      equal(false, Gpu.isPrimaryActive(ordinal));
    }
    System.out.println("Answer: yes");
  }
}
