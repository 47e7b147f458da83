package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.cuda.DeviceBuffer;
import io.memtrace.system.cuda.checks.Untouched;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaExtent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The probe as a program finds it, with each part of CUDA there or missing. */
class DeviceProbeIT {
  @TempDir Path folder;

  static final class NoCuda {
    public static void main(String[] arguments) {
      Memtrace.scope("work").close();
    }
  }

  static final class OwnCalls {
    public static void main(String[] arguments) {
      // With JCuda's classes loaded but no driver yet, the probe's first search finds nothing.
      cudaExtent unused = new cudaExtent();
      try (Scope start = Memtrace.scope("start")) {
        JCuda.cudaSetDevice(0);
      }
      try (Scope work = Memtrace.scope("work")) {
        JCuda.cudaMalloc(new Pointer(), 777);
        if (arguments.length > 0) {
          DeviceBuffer.allocate(11);
        }
      }
    }
  }

  static final class TriesTheDriver {
    public static void main(String[] arguments) {
      CUdeviceptr loadsThePackage = new CUdeviceptr();
      Memtrace.scope("work").close();
      try {
        JCudaDriver.cuMemFree(loadsThePackage);
      } catch (LinkageError noDriver) {
        System.out.print(noDriver.getClass().getSimpleName());
      }
    }
  }

  @Test
  void addingTheJarGivesReadingsFromTheBlockThatStartsCuda() {
    Reported report = record(SimulatedGpu.withProbe(Jvm.of(OwnCalls.class)), "");
    assertThat(report.path("start").get("gpu_usage").asLong()).isEqualTo(100L << 20);
    assertThat(report.path("start").has("gpu_delta")).isFalse();
    assertThat(report.path("work").get("gpu_delta").asLong()).isEqualTo(777);
  }

  @Test
  void itWorksAsAModule() {
    Jvm jvm =
        SimulatedGpu.driverOnly(Jvm.withoutLibrary(OwnCalls.class))
            .flags(
                "--module-path=%s:%s:%s"
                    .formatted(
                        Jvm.locationOf(Memtrace.class),
                        SimulatedGpu.probeJar(),
                        SimulatedGpu.jcudaJar()),
                "--add-modules=io.memtrace.cuda,jcuda",
                "--enable-native-access=jcuda")
            .arguments("with a buffer");
    Reported report = record(jvm, "");
    assertThat(report.path("work").get("gpu_delta").asLong()).isEqualTo(788);
    assertThat(report.figure("work", "device:0", "allocated")).isEqualTo(11);
  }

  @Test
  void aScopeLeavesAnUntouchedDriverUninitialisedWithNoContext() {
    Reported report = record(SimulatedGpu.withProbe(Jvm.of(Untouched.class)), "Answer: yes\n");
    assertThat(report.paths().values()).hasSize(3).allSatisfy(DeviceProbeIT::wasReadWithoutGpu);
  }

  @Test
  void withNoGpuTheFiguresAreAbsent() {
    Jvm jvm =
        SimulatedGpu.withProbe(Jvm.of(OwnCalls.class)).environment("SIMULATED_NO_DEVICE", "1");
    wasReadWithoutGpu(record(jvm, "").path("work"));
  }

  @Test
  void withNoJcudaTheFiguresAreAbsent() {
    wasReadWithoutGpu(
        record(Jvm.of(NoCuda.class).classPath(SimulatedGpu.probeJar()), "").path("work"));
  }

  @Test
  void aProgramThatDoesNotUseJcudaDoesNotLoadIt() throws IOException {
    Path classes = folder.resolve("classes.txt");
    Jvm jvm =
        SimulatedGpu.withProbe(Jvm.of(NoCuda.class)).flags("-Xlog:class+load:file=" + classes);
    wasReadWithoutGpu(record(jvm, "").path("work"));
    assertThat(Files.readString(classes))
        .contains("DriverProbe ")
        .doesNotContain(" jcuda.driver.", " jcuda.runtime.");
  }

  @Test
  void withNoDriverTheProgramStillGetsJcudasOwnError() {
    Jvm jvm = SimulatedGpu.withoutDriver(Jvm.of(TriesTheDriver.class), folder);
    wasReadWithoutGpu(record(jvm, "UnsatisfiedLinkError").path("work"));
  }

  private Reported record(Jvm jvm, String output) {
    Path recording = folder.resolve("run.jfr");
    assertThat(jvm.recording(recording).run()).isEqualTo(new Outcome(0, output, ""));
    return Cli.analyze(recording);
  }

  private static void wasReadWithoutGpu(JsonNode path) {
    assertThat(path.get("calls_read").asLong()).isEqualTo(1);
    assertThat(path.fieldNames()).toIterable().doesNotContain("gpu_usage", "gpu_delta");
  }
}
