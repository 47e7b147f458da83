package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;

/**
 * Every release must read the kept recording as the first one did. It is of the sample service,
 * with --requests 200 and settings=none. Neither file is ever made again.
 */
class FormatOneIT {
  private static final Path KEPT =
      Jvm.projectFile("system-tests/src/test/resources/io/memtrace/system/production");

  @Test
  void aRecordingOfFormatOneGivesTheReportThatItAlwaysGave() throws IOException {
    JsonNode expected = Reported.tree(Files.readString(KEPT.resolve("format-1.json")));
    Outcome now = Cli.run("analyze", KEPT.resolve("format-1.jfr"), "--format", "json").expect(0);

    assertIncludes(Reported.tree(now.out()), expected, "");
  }

  @Test
  void itsFiguresAreThoseOfTheSample() {
    Reported report = Cli.analyze(KEPT.resolve("format-1.jfr"));

    assertThat(report.exact()).isTrue();
    assertThat(report.figure("request/encode/cache", "host", "live")).isEqualTo(64 * 65_536);
    assertThat(report.figure("request/retry", "host", "live")).isEqualTo(2 * 4096);
    assertThat(report.figure("request/receive", "host", "allocated"))
        .isEqualTo(50 * (4 + 5 + 6 + 7) * 1024);
  }

  /** The first release added up the rises that overlapping calls shared. */
  @Test
  void aPathsRiseOfThePeakIsTheUnionOfItsBlocksRises() {
    Reported report = Cli.analyze(KEPT.resolve("format-1.jfr"), "--blocks");
    JsonNode paths = report.json().get("paths");

    for (int index = 0; index < paths.size(); index++) {
      BitSet kibibytes = new BitSet();
      for (JsonNode block : report.blocks()) {
        if (block.get("path_index").asInt() == index && block.has("cpu_delta")) {
          int top = (int) (block.get("cpu_hwm").asLong() / 1024);
          kibibytes.set(top - (int) (block.get("cpu_delta").asLong() / 1024), top);
        }
      }
      assertThat(paths.get(index).get("cpu_delta").asLong())
          .isEqualTo(1024L * kibibytes.cardinality());
    }
  }

  @Test
  void itHasOnlyMemtracesEventsAndSoNothingOfItsHost() throws IOException {
    assertThat(RecordingFile.readAllEvents(KEPT.resolve("format-1.jfr")))
        .isNotEmpty()
        .allMatch(event -> event.getEventType().getName().startsWith("memtrace."));
  }

  /** Later releases may add keys. */
  private static void assertIncludes(JsonNode actual, JsonNode expected, String where) {
    if (expected.isObject()) {
      expected
          .properties()
          .forEach(
              entry ->
                  assertIncludes(
                      actual.path(entry.getKey()), entry.getValue(), where + "/" + entry.getKey()));
    } else if (expected.isArray()) {
      assertThat(actual.isArray()).as(where).isTrue();
      assertThat(actual.size()).as(where).isEqualTo(expected.size());
      for (int i = 0; i < expected.size(); i++) {
        assertIncludes(actual.get(i), expected.get(i), where + "/" + i);
      }
    } else if (where.endsWith("/cpu_delta")) {
      assertThat(actual.asLong(-1)).as(where).isBetween(0L, expected.asLong());
    } else {
      assertThat(actual.toString()).as(where).isEqualTo(expected.toString());
    }
  }
}
