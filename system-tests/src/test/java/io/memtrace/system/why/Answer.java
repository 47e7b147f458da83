package io.memtrace.system.why;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.memtrace.system.support.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The JSON of {@code memtrace why} for an input with one process. */
record Answer(JsonNode process) {
  static Answer of(Object... arguments) {
    return parse(Cli.run(command(arguments)).expect(0).out());
  }

  static Object[] command(Object... arguments) {
    return Stream.concat(Stream.of("why", "--format", "json"), Stream.of(arguments)).toArray();
  }

  static Answer parse(String json) {
    try {
      JsonNode processes = new ObjectMapper().readTree(json).get("processes");
      assertThat(processes).hasSize(1);
      return new Answer(processes.get(0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
    return StreamSupport.stream(process.get("findings").spliterator(), false);
  }
}
