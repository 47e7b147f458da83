package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.samples.gpu.Heat;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GpuSampleIT {
  @TempDir Path folder;

  @Test
  void itsStepsAllocateNothingAndUploadEightBytesEach() {
    Path recording = folder.resolve("heat.jfr");
    Outcome outcome = SimulatedGpu.withProbe(Jvm.of(Heat.class)).recording(recording).run();
    assertThat(outcome.expect(0).out()).startsWith("100 steps");

    Reported report = Cli.analyze(recording);
    assertThat(report.figure("solve/warm-up", "device:0", "allocated")).isEqualTo((4 << 20) + 12);
    assertThat(report.absent("solve/step", "device:0")).isTrue();
    assertThat(report.path("solve/step/attempt").get("calls").asLong()).isGreaterThan(100);
    assertThat(report.path("solve/step").at("/copies/host_to_device/bytes").asLong())
        .isEqualTo(800);
    assertThat(report.figure("device:0", "live")).isZero();
  }

  @Test
  void withoutJcudaItSaysSoInOneLine() {
    saysNoGpu(Jvm.of(Heat.class), "JCuda is not on the class path");
  }

  @Test
  void withTheRealRuntimeAndNoDriverItSaysSoInOneLine() {
    saysNoGpu(
        SimulatedGpu.withoutDriver(Jvm.of(Heat.class), folder), "cudaErrorInsufficientDriver");
  }

  private static void saysNoGpu(Jvm jvm, String reason) {
    Outcome outcome = jvm.run().expect(0);
    assertThat(outcome.out() + outcome.err())
        .hasLineCount(1)
        .contains("needs an NVIDIA GPU", reason);
  }
}
