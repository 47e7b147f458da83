package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffIT {
  @Test
  void pathsAreAddedRemovedOrChangedLargestChangeFirst() {
    JsonNode diff = Cli.json("diff", Recorded.job(), Recorded.changedJob());
    assertThat(diff.get("paths"))
        .extracting(path -> LeaksIT.path(path) + " " + path.get("status").asText())
        .containsExactly(
            "new buffer added",
            "solve changed",
            "solve/step changed",
            "run changed",
            "run/c removed",
            "run/a changed");
    assertThat(diff.at("/paths/5/spaces/host/peak"))
        .hasToString("{\"before\":60,\"after\":75,\"change\":15}");
    assertThat(diff.at("/paths/2/copies"))
        .hasToString(
            "{\"host_to_device\":{\"bytes\":{\"before\":4000,\"after\":4100,\"change\":100}}}");
    assertThat(diff.at("/spaces/host/live/change").asLong()).isEqualTo(5000 - 41);
  }

  @Test
  void theTextGivesBothValuesAndTheChange() {
    assertThat(Cli.run("diff", Recorded.job(), Recorded.changedJob()).expect(0).out())
        .contains("Paths: 1 added, 1 removed, 4 changed.")
        .containsPattern("run/c \\(removed\\)\n  calls +1 +0 +-1\n")
        .containsPattern("host peak +60 B +75 B +\\+15 B");
  }

  @Test
  void aRecordingDoesNotDifferFromItself() {
    assertThat(Cli.run("diff", Recorded.job(), Recorded.job()).expect(0).out())
        .endsWith("No path differs.\n");
  }

  @Test
  void aPeakThatOneSideDidNotMeasureIsNoChange() {
    JsonNode diff = Cli.json("diff", Recorded.server("late"), Recorded.server("light"));
    assertThat(diff.findValues("peak")).isEmpty();
    assertThat(diff.findValues("block_peak")).isEmpty();
    assertThat(diff.at("/after/exact").asBoolean()).isFalse();
    assertThat(diff.get("paths"))
        .filteredOn(path -> LeaksIT.path(path).equals("convert"))
        .extracting(path -> path.at("/spaces/host/live/change").asInt())
        .containsExactly(Server.ROUNDS);
  }

  @Test
  void aSideWithSeveralProcessesNeedsAChoice(@TempDir Path both) throws IOException {
    Files.copy(Recorded.job(), both.resolve("1.jfr"));
    Files.copy(Recorded.changedJob(), both.resolve("2.jfr"));
    assertThat(Cli.run("diff", Recorded.job(), both).expect(2).err())
        .contains(both.toString(), "--process");
    assertThat(Cli.json("diff", both, both, "--process", 1).get("paths")).isEmpty();
  }

  @Test
  void neitherInputIsOverwritten() {
    Cli.run("diff", Recorded.job(), Recorded.changedJob(), "-o", Recorded.changedJob()).expect(2);
  }
}
