package io.memtrace.system.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotIT {
  private static final String AGENT = "-javaagent:" + Traced.AGENT;
  private static final String SITE = " at SnapshotProgram.fill:N: ";

  @Test
  void withoutTheAgentItHasWhatTheProgramReportedAndCoversNothing() {
    assertThat(lines(Jvm.of(SnapshotProgram.class)))
        .containsExactly(
            "enabled true, complete true",
            "covered []",
            "own 711",
            "own cache/fill: 711 bytes in 2");
  }

  @Test
  void aLibraryThatIsTurnedOffSaysSo() {
    assertThat(lines(Jvm.of(SnapshotProgram.class).flags(AGENT, "-Dmemtrace.enabled=false")))
        .containsExactly("enabled false, complete false", "covered []", "own 0");
  }

  @Test
  void underTheAgentItNamesTheSitesOfEverySpaceWithNoRecording() {
    Machine.requireNativeLibrary();

    assertThat(lines(Jvm.of(SnapshotProgram.class).flags(AGENT + "=jmx=on")))
        .contains(
            "covered [host, mapped:file, native:malloc, native:mmap, pool:arrow, pool:netty]",
            "own cache/fill" + SITE + "711 bytes in 2",
            "host cache/fill" + SITE + "40009 bytes in 1",
            "bean [host, cache/fill, 40009]")
        .anyMatch(line -> line.matches("native:malloc cache/fill" + SITE + "\\d{6} bytes in \\d+"));
  }

  @Test
  void withoutTheCLibraryBusyCodeIsSampledAndTheRecordingStaysExact(@TempDir Path folder) {
    Path file = folder.resolve("light.jfr");
    Jvm busy =
        Jvm.of(SnapshotProgram.class)
            .flags(AGENT + "=native=off,pools=off")
            .recording(file, Jvm.settings("light"))
            .arguments("busy");

    assertThat(lines(busy))
        .contains(
            "covered [host, mapped:file]",
            "own cache/fill" + SITE + "711 bytes in 2",
            "host busy at SnapshotProgram.churn:N: 1048577 bytes in 1",
            "host busy at RawMemory.allocate:N: ~8 bytes in 1")
        .noneMatch(line -> line.startsWith("bean"));
    Reported report = Cli.analyze(file);
    assertThat(report.figure("busy", "host", "live")).isEqualTo(1_048_585);
    assertThat(report.figure("own", "live")).isEqualTo(716);
  }

  private static List<String> lines(Jvm jvm) {
    return jvm.run().expect(0).out().replaceAll(":\\d+: ", ":N: ").lines().toList();
  }
}
