package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Observation;
import io.memtrace.Traffic;
import io.memtrace.cuda.TracedDriver;
import io.memtrace.cuda.TracedRuntime;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaPitchedPtr;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailedCallsIT {
  private static final long TEBIBYTE = 1L << 40;

  @TempDir Path folder;

  static final class AsksTooMuch {
    public static void main(String[] arguments) {
      CUstream onFirst = new CUstream();
      JCuda.cudaSetDevice(0);
      JCudaDriver.cuStreamCreate(onFirst, 0);
      JCuda.cudaSetDevice(1);
      TracedRuntime.cudaMalloc(new Pointer(), -1);
      TracedRuntime.cudaMallocPitch(new Pointer(), new long[3], TEBIBYTE, 2);
      TracedRuntime.cudaMalloc3D(new cudaPitchedPtr(), new cudaExtent(TEBIBYTE, 2, 3));
      TracedRuntime.cudaMallocHost(new Pointer(), TEBIBYTE);
      TracedDriver.cuMemAllocManaged(new CUdeviceptr(), TEBIBYTE, 1);
      TracedDriver.cuMemAllocAsync(new CUdeviceptr(), TEBIBYTE, onFirst);
      Simulator.failNext("cuMemAlloc_v2", 700);
      TracedDriver.cuMemAlloc(new CUdeviceptr(), 8);
      TracedDriver.cuMemAlloc(new CUdeviceptr(), TEBIBYTE);
    }
  }

  /** Calls each wrapper and its namesake with the same arguments, and prints how both ended. */
  static final class CallsEverything {
    public static void main(String[] arguments) throws ReflectiveOperationException {
      Traffic traffic = new Traffic();
      try (Observation observing = traffic.observe()) {
        for (boolean exceptions : new boolean[] {false, true}) {
          JCuda.setExceptionsEnabled(exceptions);
          for (Method wrapper : TracedRuntime.class.getMethods()) {
            if (wrapper.getName().startsWith("cuda")) {
              Method original =
                  JCuda.class.getMethod(wrapper.getName(), wrapper.getParameterTypes());
              System.out.println(call(original) + " = " + call(wrapper));
            }
          }
        }
      }
      System.err.print(traffic.spaces());
    }

    private static String call(Method method) throws ReflectiveOperationException {
      Class<?>[] types = method.getParameterTypes();
      Object[] arguments = new Object[types.length];
      for (int i = 0; i < types.length; i++) {
        arguments[i] =
            types[i].isPrimitive()
                ? (Object) 1
                : types[i].isArray() ? new long[3] : types[i].getConstructor().newInstance();
      }
      try {
        return String.valueOf(method.invoke(null, arguments));
      } catch (InvocationTargetException thrown) {
        return String.valueOf(thrown.getCause());
      }
    }
  }

  @Test
  void onlyRunningOutOfMemoryIsAFailedAllocationOfTheSpaceThatWasAskedFor() {
    Path recording = folder.resolve("run.jfr");
    assertThat(SimulatedGpu.withProbe(Jvm.of(AsksTooMuch.class)).recording(recording).run())
        .isEqualTo(new Outcome(0, "", ""));
    Reported report = Cli.analyze(recording);
    assertThat(report.json().get("failed_allocations"))
        .extracting(failure -> failure.get("space").asText() + " " + failure.get("bytes"))
        .containsExactly(
            "device:1 " + Long.MAX_VALUE,
            "device:1 " + 2 * TEBIBYTE,
            "device:1 " + 6 * TEBIBYTE,
            "pinned " + TEBIBYTE,
            "managed " + TEBIBYTE,
            "device:0 " + TEBIBYTE,
            "device:1 " + TEBIBYTE);
    assertThat(report.json().get("spaces").has("device:1")).isFalse();
  }

  @Test
  void overTheRealRuntimeWithNoDriverEveryWrapperEndsAsItsNamesakeDoes() {
    Outcome outcome =
        SimulatedGpu.withoutDriver(Jvm.of(CallsEverything.class), folder).run().expect(0);
    List<String> lines = outcome.out().lines().toList();
    String thrown = "jcuda.CudaException: cudaErrorInsufficientDriver";
    assertThat(lines).hasSize(2 * 17).containsOnly("35 = 35", thrown + " = " + thrown);
    assertThat(outcome.err()).isEqualTo("[]");
  }
}
