package io.memtrace.system.process;

import static io.memtrace.system.process.MappingProgram.ODD_NAME;
import static io.memtrace.system.process.MappingProgram.SEGMENT;
import static io.memtrace.system.process.MappingProgram.SMALL_FILES;
import static io.memtrace.system.process.MappingProgram.TOO_MUCH;
import static io.memtrace.system.process.MappingProgram.TOUCHED;
import static io.memtrace.system.process.MappingProgram.UNTOUCHED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Arenas;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux tells the resident parts and the names")
class MappedFilesIT {
  private static final String SPACE = "mapped:file";

  @TempDir Path folder;

  @Test
  void aMappingCountsUntilItIsUnmappedAndTheLargestFilesAreNamed() throws IOException {
    Path file = record(mappingProgram(), "full", "scope=*.MappingProgram::step*");
    Reported report = Cli.analyze(file);

    assertThat(report.warnings()).as(report.messages()).containsOnly("allocation-failed");
    Map.of("Collected", 50_001, "Cleaned", 60_001, "Closed", 80_001)
        .forEach(
            (step, bytes) -> {
              assertThat(figure(report, step, "allocated")).as(step).isEqualTo((long) bytes);
              assertThat(figure(report, step, "live")).as(step).isZero();
            });
    Map.of("Twice", 2 * TOUCHED, "Untouched", UNTOUCHED, "Segment", SEGMENT, "Refused", 0)
        .forEach(
            (step, bytes) ->
                assertThat(figure(report, step, "live")).as(step).isEqualTo((long) bytes));
    assertThat(figure(report, "Small", "live")).isEqualTo(11 * SMALL_FILES);
    assertThat(report.json().get("failed_allocations").findValuesAsText("bytes"))
        .contains(Long.toString(TOO_MUCH));

    assertThat(report.figure(SPACE, "resident")).isEqualTo(2 * TOUCHED);
    JsonNode files = report.json().get("spaces").get(SPACE).get("files");
    assertThat(files).hasSize(10);
    assertThat(files.findValuesAsText("name"))
        .startsWith(inFolder(ODD_NAME), inFolder("untouched"), inFolder("segment"));
    assertThat(files.findValuesAsText("resident")).startsWith(Long.toString(2 * TOUCHED), "0");
    for (String command : List.of("analyze", "leaks")) {
      assertThat(Cli.run(command, file).expect(0).out())
          .containsPattern("twice <b>.*#7 +6.00 MiB +6.00 MiB")
          .doesNotContain("\u001b");
    }
  }

  @Test
  void theOptionTurnsTheSpaceOff() {
    assertThat(
            Cli.analyze(record(mappingProgram(), "light", "mapped=off"))
                .json()
                .get("spaces")
                .has(SPACE))
        .isFalse();
  }

  /** Lucene maps buffers on JDK 17, and segments from JDK 21 on. */
  @Test
  void luceneReadersThatWereNotClosedAreNamedByTheirSite() throws IOException {
    Path index = folder.resolve("index");
    Path file =
        record(
            Jvm.withoutLibrary(LuceneProgram.class)
                .classPath(Traced.jars("lucene-"))
                .arguments(index),
            "light",
            "sites=all");
    long compoundFile = Files.size(index.resolve("_0.cfs"));

    JsonNode leaks = Cli.json("leaks", file, "--stacks").at("/processes/0");
    List<JsonNode> holders =
        leaks
            .get("holders")
            .valueStream()
            .filter(holder -> holder.get("space").asText().equals(SPACE))
            .toList();
    assertThat(holders)
        .allSatisfy(holder -> assertThat(holder.get("site").asText()).contains("Program.forget:"));
    assertThat(holders.stream().mapToLong(holder -> holder.get("live").asLong()).sum())
        .isEqualTo(2 * compoundFile);
    JsonNode largest = leaks.get("mapped_files").get(0);
    assertThat(largest.get("name").asText()).isEqualTo(inFolder("index/_0.cfs"));
    assertThat(largest.get("resident").asLong()).isGreaterThan(compoundFile);
  }

  private Jvm mappingProgram() {
    Jvm jvm = Jvm.withoutLibrary(MappingProgram.class).arguments(folder);
    return Arenas.INCUBATING ? jvm.flags("--add-modules=jdk.incubator.foreign") : jvm;
  }

  private Path record(Jvm jvm, String settings, String options) {
    Path file = folder.resolve("mapped.jfr");
    Outcome outcome =
        jvm.flags("-javaagent:" + Traced.AGENT + "=" + options)
            .recording(file, Jvm.settings(settings))
            .run();
    assertThat(outcome.expect(0).err()).doesNotContain("memtrace: left");
    return file;
  }

  private String inFolder(String name) throws IOException {
    return folder.toRealPath().resolve(name).toString();
  }

  private static long figure(Reported report, String step, String name) {
    return report.figure("MappingProgram.step" + step, SPACE, name);
  }
}
