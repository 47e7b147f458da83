package io.memtrace.system.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.production.Chunks;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FleetIT {
  @TempDir Path folder;

  private static Path replica(String name) throws IOException {
    return Replicas.folder().resolve(name + ".jfr");
  }

  /** One key of each entry, by its source within the test's folder. */
  private Map<String, String> bySource(JsonNode entries, String key) {
    Map<String, String> values = new TreeMap<>();
    for (JsonNode entry : entries) {
      String source = entry.get("source").asText().replace(folder + File.separator, "");
      assertThat(values.put(source, entry.get(key).asText())).isNull();
    }
    return values;
  }

  @Test
  void theOddReplicaIsNamedWithTheFindingThatWhyGives() throws IOException {
    JsonNode fleet = Cli.json("fleet", Replicas.folder());
    JsonNode why = Cli.json("why", replica("odd"));

    assertThat(fleet.get("outliers")).hasSize(1);
    assertThat(fleet.at("/outliers/0/source").asText()).isEqualTo(replica("odd").toString());
    assertThat(fleet.at("/outliers/0/finding/site").asText()).startsWith("ReplicaProgram.export:");
    assertThat(fleet.at("/outliers/0/finding/now"))
        .isEqualTo(why.at("/processes/0/findings/0/now"));
    assertThat(fleet.at("/outliers/0/finding/now").asLong()).isEqualTo(100 << 20);
    assertThat(fleet.at("/processes/2/resident")).isEqualTo(why.at("/processes/0/resident"));
    assertThat(fleet.get("holders").valueStream())
        .filteredOn(holder -> holder.path("site").asText().startsWith("ReplicaProgram.fillCache:"))
        .extracting(holder -> holder.get("processes") + " of " + holder.get("median"))
        .containsExactly("3 of " + (8 << 20));
    Outcome text = Cli.run("fleet", Replicas.folder()).expect(0);
    assertThat(text.out()).startsWith("3 processes").contains("100 MiB", "odd.jfr");
    assertThat(text.err()).isEmpty();
  }

  @Test
  void chunksInAnyFilesMakeOneProcessAndTheRestIsListed() throws IOException {
    List<byte[]> odd = Chunks.of(replica("odd"));
    Path repository = Files.createDirectory(folder.resolve("repository"));
    for (int i = 0; i < odd.size(); i++) {
      Files.write(repository.resolve(i + ".jfr"), odd.get(i));
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("two.zip")))) {
      zip.putNextEntry(new ZipEntry("a.jfr"));
      Files.copy(replica("a"), zip);
      zip.putNextEntry(new ZipEntry("b.jfr.gz"));
      zip.write(Chunks.gzip(Files.readAllBytes(replica("b"))));
    }
    Files.copy(Replicas.earlyDump("a"), folder.resolve("early.jfr"));
    Files.write(
        folder.resolve("whole-copy-of-a.jfr.gz"), Chunks.gzip(Files.readAllBytes(replica("a"))));
    Files.writeString(folder.resolve("cut.jfr"), "FLR\0 cut short");
    Files.writeString(folder.resolve("notes.txt"), "Taken on Monday.");

    JsonNode fleet = Cli.json("fleet", folder);

    assertThat(bySource(fleet.get("processes"), "verdict"))
        .containsOnlyKeys("repository", "two.zip!a.jfr", "two.zip!b.jfr.gz")
        .contains(entry("repository", "outlier"));
    assertThat(fleet.get("holders").findValues("total"))
        .isEqualTo(Cli.json("fleet", Replicas.folder()).get("holders").findValues("total"));
    Map<String, String> skipped = bySource(fleet.get("skipped"), "reason");
    assertThat(skipped)
        .containsOnlyKeys("cut.jfr", "early.jfr", "notes.txt", "whole-copy-of-a.jfr.gz");
    assertThat(skipped.get("early.jfr")).contains("repeats", "two.zip!a.jfr");
    assertThat(skipped.get("notes.txt")).startsWith("is not a JFR recording");
  }

  @Test
  void dumpsWithAGapBetweenThemAreOneProcess() throws IOException {
    List<byte[]> chunks = Chunks.of(replica("odd"));
    Files.write(folder.resolve("first.jfr"), chunks.get(0));
    Files.write(folder.resolve("last.jfr"), chunks.get(2));

    assertThat(Cli.json("fleet", folder).get("processes")).hasSize(1);
  }

  @Test
  void aPipeIsReadAndAMissingFileDoesNotEndTheRun() throws IOException {
    byte[] odd = Files.readAllBytes(replica("odd"));
    Path missing = folder.resolve("gone.jfr");

    assertThat(Cli.piped(odd, "fleet", "-", replica("a"), replica("b"), missing).expect(0).out())
        .contains("100 MiB  standard input", "gone.jfr: no such file");
    assertThat(Cli.run("fleet", missing).expect(3).err()).contains("gone.jfr: no such file");
    assertThat(Cli.run("fleet", folder).expect(3).err()).contains("has no JFR recording in it");
  }

  @Test
  void aReportMayReplaceAnEarlierOneAmongTheInputsButNoRecording() throws IOException {
    Path recording = Files.copy(replica("a"), folder.resolve("a"));
    Path report = Files.writeString(folder.resolve("fleet.json"), "{}");

    Cli.run("fleet", folder, "-o", report).expect(0);
    assertThat(Reported.tree(Files.readString(report)).get("processes")).hasSize(1);
    assertThat(Cli.run("fleet", folder, "-o", recording).expect(2).err()).contains("is an input");
    Cli.run("fleet", folder, "-o", folder.resolve("fleet.csv")).expect(2);
  }
}
