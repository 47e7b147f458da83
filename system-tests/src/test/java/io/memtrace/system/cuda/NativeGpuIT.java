package io.memtrace.system.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.cuda.checks.NativeRanges;
import io.memtrace.system.cuda.checks.NativeRangesReport;
import io.memtrace.system.nvtx.NvtxLibraries;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records native GPU libraries in a program that has no JCuda. {@link ChecksIT} has the calls. */
class NativeGpuIT {
  static final String AGENT = "-javaagent:" + Traced.AGENT + "=cuda=native,nvtx=on";

  /** The simulated CUDA driver charges a device 100 MiB for a context. */
  @ParameterizedTest
  @CsvSource({"cuda, 104", "hip, 4"})
  void aRangeHasItsPeakAndTheDevicesUsage(String vendor, long mebibytes, @TempDir Path folder) {
    NvtxLibraries.requireHeaders();
    Path recording = folder.resolve("ranges.jfr");
    Jvm jvm = SimulatedGpu.withClients(Jvm.withoutLibrary(NativeRanges.class)).flags(AGENT);
    assertThat(jvm.arguments(vendor).recording(recording).run().expect(0).err()).isEmpty();

    Reported report = Cli.analyze(recording, "--blocks");
    NativeRangesReport.check(report.json());
    assertThat(report.path("small").get("gpu_usage").asLong()).isEqualTo(mebibytes << 20);
    assertThat(report.path("large").get("gpu_delta").asLong()).isZero();
    // The simulated driver maps its devices' memory.
    assertThat(report.absent("small", "native:mmap")).isTrue();
    assertThat(report.warnings()).containsExactly("allocation-failed");
  }
}
