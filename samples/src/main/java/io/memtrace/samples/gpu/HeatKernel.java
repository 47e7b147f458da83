package io.memtrace.samples.gpu;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.memtrace.cuda.DeviceBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** The kernel in {@code heat.ptx}, loaded into the current context. */
final class HeatKernel implements AutoCloseable {
  private static final int THREADS = 256;

  private final CUmodule module = new CUmodule();
  private final CUfunction diffuse = new CUfunction();

  HeatKernel() {
    try (InputStream ptx = HeatKernel.class.getResourceAsStream("heat.ptx")) {
      check(JCudaDriver.cuModuleLoadData(module, new String(ptx.readAllBytes(), US_ASCII)));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    check(JCudaDriver.cuModuleGetFunction(diffuse, module, "diffuse"));
  }

  /**
   * Computes {@code next} from {@code now}, and leaves the largest difference in {@code change}.
   */
  void launch(
      DeviceBuffer now, DeviceBuffer next, DeviceBuffer ends, DeviceBuffer change, float rate) {
    int cells = (int) (now.size() / Float.BYTES);
    Pointer arguments =
        Pointer.to(
            Pointer.to(now.pointer()),
            Pointer.to(next.pointer()),
            Pointer.to(ends.pointer()),
            Pointer.to(change.pointer()),
            Pointer.to(new int[] {cells}),
            Pointer.to(new float[] {rate}));
    int blocks = (cells - 1) / THREADS + 1;
    check(JCudaDriver.cuMemsetD32(change.pointer(), 0, 1));
    check(
        JCudaDriver.cuLaunchKernel(diffuse, blocks, 1, 1, THREADS, 1, 1, 0, null, arguments, null));
  }

  @Override
  public void close() {
    check(JCudaDriver.cuModuleUnload(module));
  }

  private static void check(int status) {
    if (status != CUresult.CUDA_SUCCESS) {
      throw new CudaException(CUresult.stringFor(status));
    }
  }
}
