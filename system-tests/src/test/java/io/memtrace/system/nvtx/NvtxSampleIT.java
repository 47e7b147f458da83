package io.memtrace.system.nvtx;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.samples.nvtx.Search;
import io.memtrace.system.cuda.SimulatedGpu;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NvtxSampleIT {
  private static final long MIB = 1 << 20;

  @Test
  void theTreeAndRaftsColumnsNameTheRangeThatHeldThePeak(@TempDir Path folder) {
    Path recording = folder.resolve("search.jfr");
    SimulatedGpu.driverOnly(Jvm.withoutLibrary(Search.class))
        .flags(NvtxLibraries.agent(recording))
        .arguments(NvtxLibraries.build("samples/src/main/c/search.c"))
        .run()
        .expect(0);

    Reported report = Cli.analyze(recording);
    assertThat(report.exact()).as(report.messages()).isTrue();
    assertThat(report.figure("device:0", "peak")).isEqualTo((64 + 512) * MIB);
    assertThat(report.figure("search/distances", "device:0", "at_peak")).isEqualTo(512 * MIB);
    assertThat(report.figure("search/select", "device:0", "at_peak")).isZero();
    assertThat(report.figure("search/select", "device:0", "peak")).isEqualTo(MIB);

    List<List<String>> rows =
        Cli.run("analyze", recording, "--format", "raft-csv")
            .expect(0)
            .out()
            .lines()
            .map(line -> List.of(line.replace("\"", "").split(",", -1)))
            .toList();
    int range = rows.get(0).indexOf("nvtx_range");
    int peak = rows.get(0).indexOf("device_peak");
    assertThat(rows)
        .map(row -> row.get(range) + " " + row.get(peak))
        .containsSubsequence(
            "build index " + 64 * MIB, "distances " + (64 + 512) * MIB, "select " + (64 + 1) * MIB);
  }
}
