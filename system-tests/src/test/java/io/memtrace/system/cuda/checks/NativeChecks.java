package io.memtrace.system.cuda.checks;

import io.memtrace.Observation;
import io.memtrace.Traffic;
import java.lang.reflect.Method;
import java.util.List;

/**
 * Runs the checks of {@code cuda=native}, under the agent, on whatever is there, simulated or real.
 * A check starts on a thread with no context.
 */
public final class NativeChecks {
  /** What a check runs on. The traffic observes it. */
  record Trial(GpuLibrary library, Traffic traffic) {}

  private NativeChecks() {}

  /** Takes {@code cuda}, {@code hip} or both. */
  public static void main(String[] arguments) {
    boolean passed = true;
    if (List.of(arguments).contains("cuda")) {
      GpuLibrary driver = GpuLibrary.loadOver("libcuda.so.1", "libgpu-driver.so", "call_cu");
      Expect.ok(driver.call("Init", 0));
      passed &= answer("of the driver", NativeDriverChecks.class, driver);
      passed &= runtime("of a shared runtime", GpuLibrary.load("libgpu-shared.so", "call_cuda"));
      passed &= runtime("of a static runtime", GpuLibrary.load("libgpu-static.so", "call_cuda"));
      GpuLibrary nvidia = GpuLibrary.load("libgpu-nvidia.so", "call_cuda");
      passed &= nvidia == null || runtime("of NVIDIA's static runtime", nvidia);
      passed &= answer("beside JCuda's", NativeJcudaChecks.class, driver);
    }
    if (List.of(arguments).contains("hip")) {
      GpuLibrary hip = GpuLibrary.loadOver("libamdhip64.so", "libgpu-hip.so", "call_hip");
      Expect.that(hip != null, "libamdhip64.so on LD_LIBRARY_PATH");
      GpuLibrary direct = GpuLibrary.load("libamdhip64.so", "hip");
      passed &= runtime("of HIP", hip);
      long simulate = direct.function("simulated_version");
      for (int version = 5; simulate != 0 && version <= 6; version++) {
        GpuLibrary.callAt(simulate, false, version);
        passed &= runtime("of HIP " + version + ", found by dlsym,", direct);
      }
    }
    System.exit(passed ? 0 : 1);
  }

  private static boolean runtime(String calls, GpuLibrary library) {
    return answer(calls, NativeRuntimeChecks.class, library);
  }

  private static boolean answer(String calls, Class<?> checks, GpuLibrary library) {
    String question = "Are a native library's calls " + calls + " counted right?";
    return Verdict.answer(question, checks, Trial.class, check -> run(check, library));
  }

  private static Verdict run(Method check, GpuLibrary library) {
    Verdict[] verdict = {Verdict.OK};
    Gpu.onNewThread(
        () -> {
          Trial trial = new Trial(library, new Traffic());
          try (Observation observing = trial.traffic().observe()) {
            check.invoke(null, trial);
          } catch (ReflectiveOperationException failure) {
            verdict[0] = Verdict.of(failure.getCause() != null ? failure.getCause() : failure, "");
          }
        });
    return verdict[0];
  }
}
