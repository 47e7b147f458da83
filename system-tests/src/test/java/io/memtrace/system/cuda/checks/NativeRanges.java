package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.GpuLibrary.text;
import static io.memtrace.system.cuda.checks.GpuLibrary.words;

/** Native libraries that mark their phases with NVTX. It needs neither JCuda nor the library. */
public final class NativeRanges {
  static final long LARGE = 64 << 20;
  static final long SMALL = 4 << 20;

  private static final GpuLibrary NVTX = GpuLibrary.load("libgpu-ranges.so", "call_");

  private NativeRanges() {}

  /** Takes {@code cuda} or {@code hip}. */
  public static void main(String[] arguments) {
    GpuLibrary gpu =
        arguments[0].equals("hip")
            ? GpuLibrary.loadOver("libamdhip64.so", "libgpu-hip.so", "call_hip")
            : GpuLibrary.load("libgpu-static.so", "call_cuda");
    range("before", () -> {});
    ok(gpu.call("SetDevice", 0));
    range("large", () -> ok(gpu.call("Free", gpu.get("Malloc", LARGE))));
    range("small", () -> gpu.get("Malloc", SMALL));
    range("too much", () -> equal(2, gpu.call("Malloc", words(0), Gpu.TOO_MUCH)));
    equal(2, gpu.call("GetLastError"));
  }

  private static void range(String name, Runnable work) {
    NVTX.call("push", text(name));
    work.run();
    NVTX.call("pop");
  }
}
