package io.memtrace.system.why;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Reported;
import java.util.Comparator;
import java.util.stream.Stream;

/** The JSON of {@code memtrace why} for an input with one process. */
record Answer(JsonNode process) {
  static Answer of(Object... arguments) {
    return parse(Cli.run(command(arguments)).expect(0).out());
  }

  static Object[] command(Object... arguments) {
    return Stream.concat(Stream.of("why", "--format", "json"), Stream.of(arguments)).toArray();
  }

  static Answer parse(String json) {
    JsonNode processes = Reported.tree(json).get("processes");
    assertThat(processes).hasSize(1);
    return new Answer(processes.get(0));
  }

  /** The MiB that the findings of a cause hold now. */
  long mebibytes(String cause) {
    return about(cause).mapToLong(finding -> finding.get("now").asLong()).sum() >> 20;
  }

  /** A key of a cause's first finding. */
  String text(String cause, String key) {
    return about(cause).findFirst().orElseThrow().path(key).asText();
  }

  String largestCause() {
    return findings()
        .max(Comparator.comparingLong(finding -> finding.get("now").asLong()))
        .orElseThrow()
        .get("cause")
        .asText();
  }

  private Stream<JsonNode> about(String cause) {
    return findings().filter(finding -> finding.get("cause").asText().equals(cause));
  }

  private Stream<JsonNode> findings() {
    return process.get("findings").valueStream();
  }
}
