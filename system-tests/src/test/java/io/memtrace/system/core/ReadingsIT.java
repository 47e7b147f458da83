package io.memtrace.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.internal.probe.DeviceProbe;
import io.memtrace.internal.probe.HostProbe;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ReadingsIT {
  @TempDir Path folder;

  @Test
  void scriptedProbesGiveExactlyTheseCeleritasEntries() throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(HostProbe.class.getName()), ScriptedProbes.class.getName());
    Files.writeString(
        services.resolve(DeviceProbe.class.getName()), ScriptedProbes.class.getName());
    Path file = folder.resolve("scripted.jfr");
    Jvm.of(ScriptedProbes.class).classPath(folder).recording(file).run().expect(0);

    JsonNode memory =
        Reported.tree(Cli.run("analyze", file, "--format", "celeritas").expect(0).out())
            .get("memory");

    assertThat(memory.valueStream().map(ReadingsIT::row))
        .containsExactly(
            "run - 547920 732772 - - kibi",
            "load 0 222236 407088 2048 319488 kibi",
            "open 1 205968 390820 - 317440 kibi",
            "read 1 13880 404700 - 317440 kibi",
            "materials 1 - 404700 - 319488 kibi",
            "physics 1 444 407088 - 319488 kibi",
            "model 5 - 406644 - 319488 kibi",
            "core 0 - 407088 - 319488 kibi");
    JsonNode run = Cli.analyze(file).path("run");
    assertThat(run.get("gpu_usage").asLong()).isEqualTo(319_488L * 1024);
    assertThat(run.has("gpu_delta")).isFalse();
    assertThat(Cli.run("analyze", file, "--format", "folded", "--metric", "gpu_delta").out())
        .isEqualTo("run;load " + 2048 * 1024 + "\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProgramWithOnlyScopesGetsAReportFromItsReadings() {
    Path file = folder.resolve("scopes.jfr");
    Jvm.of(Programs.class).arguments("scopes-only").recording(file).run().expect(0);

    assertThat(Cli.analyze(file).path("run/touch").get("cpu_delta").asLong())
        .isBetween(80L << 20, 130L << 20);
    assertThat(Cli.run("analyze", file).out())
        .containsSubsequence("Peak RSS rise", "run", "touch", "MiB", "idle", "need not be")
        .doesNotContain("Allocated", "GPU");
    assertThat(Cli.run("analyze", file, "--format", "folded").out())
        .startsWith("run")
        .contains("run;touch ");
    assertThat(
            Cli.run("analyze", file, "--format", "folded", "--metric", "gpu_delta").expect(2).err())
        .contains("has no 'gpu_delta'");
  }

  private static String row(JsonNode entry) {
    return Stream.of(
            "label", "parent_index", "cpu_delta", "cpu_hwm", "gpu_delta", "gpu_usage", "_units")
        .map(key -> entry.path(key).asText("-"))
        .collect(Collectors.joining(" "));
  }
}
