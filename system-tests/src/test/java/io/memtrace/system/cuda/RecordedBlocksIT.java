package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.cuda.checks.TwoDevices;
import io.memtrace.system.cuda.checks.TwoDevicesReport;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedBlocksIT {
  /** What the simulated driver charges a device for a context. */
  private static final long CONTEXT = 100L << 20;

  private static Reported report;

  @BeforeAll
  static void record(@TempDir Path folder) {
    Path recording = folder.resolve("two-devices.jfr");
    SimulatedGpu.withProbe(Jvm.of(TwoDevices.class)).recording(recording).run().expect(0);
    report = Cli.analyze(recording, "--blocks");
  }

  @Test
  void eachBlockHasTheRightBytesThroughBothApisWithExceptionsOffAndOn() {
    assertThat(report.json().get("spaces").has("device:1")).isTrue();
    TwoDevicesReport.check(report.json());
  }

  @Test
  void endingTheContextsLeavesNoFalseLeak() {
    for (String space : List.of("device:0", "device:1", "pinned")) {
      assertThat(report.figure(space, "allocated")).isPositive();
      assertThat(report.figure(space, "live")).isZero();
    }
    assertThat(report.warnings()).containsExactly("allocation-failed");
  }

  @Test
  void aBlockHasTheDevicesUsageAndItsSignedChange() {
    for (String run :
        List.of("runtime", "driver", "runtime with exceptions", "driver with exceptions")) {
      assertThat(report.path(run + "/resize").get("gpu_usage").asLong()).isEqualTo(CONTEXT + 2000);
      assertThat(report.path(run + "/resize").get("gpu_delta").asLong()).isEqualTo(1000);
      assertThat(report.path(run + "/free").get("gpu_delta").asLong()).isEqualTo(-2000);
    }
  }

  @Test
  void aBlockThatEndsOnAnotherDeviceHasNoDelta() {
    JsonNode allocate = report.path("runtime/allocate");
    assertThat(allocate.get("gpu_usage").asLong()).isEqualTo(CONTEXT + 30_000);
    assertThat(allocate.has("gpu_delta")).isFalse();
  }

  @Test
  void aBlockThatEndsItsContextHasNoReading() {
    assertThat(report.path("runtime/end").has("gpu_usage")).isFalse();
    assertThat(report.path("driver/end").has("gpu_usage")).isFalse();
  }
}
