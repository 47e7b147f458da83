package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Cli;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeaksIT {
  @ParameterizedTest
  @CsvSource({"whole, 200", "late, 400", "light, 600", "ring, 810"})
  void onlyTheLeakGrowsInAnyKindOfRecording(String recording, long leaked) {
    List<JsonNode> holders = holders(Recorded.server(recording));
    assertThat(holders)
        .extracting(LeaksIT::path, h -> h.get("count").asLong(), h -> h.get("growing").asBoolean())
        .containsExactly(
            tuple("convert", leaked, true),
            tuple("cache", 50L, false),
            tuple("pool", (long) Server.POOL, false),
            tuple("request", (long) Server.IN_FLIGHT, false));
    assertThat(holders.get(0).get("live").asLong()).isEqualTo(leaked);
    assertThat(holders.get(0).get("change").asLong()).isEqualTo(Server.ROUNDS);
    // A round sleeps for 3 ms, and leaks one byte.
    assertThat(holders.get(0).get("growth_bytes_per_second").asDouble()).isBetween(1.0, 334.0);
    assertThat(holders.get(1).get("trend").asText()).isEqualTo("filled");
    assertThat(holders.get(2).get("trend").asText()).isEqualTo("bounded");
  }

  @Test
  void anAgeIsThatOfTheOldestLiveAllocation() {
    Path whole = Recorded.server("whole");
    List<Instant> times =
        Cli.run("analyze", whole, "--format", "csv")
            .out()
            .lines()
            .filter(row -> row.contains(",request,request,allocation,"))
            .map(row -> Instant.parse(row.substring(0, row.indexOf(','))))
            .toList();
    Instant end = Instant.parse(Cli.analyze(whole).json().get("end").asText());
    JsonNode request = holders(whole).get(3);
    assertThat(request.get("age_ns").asLong())
        .isCloseTo(
            Duration.between(times.get(times.size() - Server.IN_FLIGHT), end).toNanos(),
            within(1_001_000L));
    assertThat(request.get("age_is_lower_bound").asBoolean()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"late", "light"})
  void memoryFromBeforeTheRecordingIsAtLeastAsOldAsTheRecording(String name) {
    JsonNode process = Cli.analyze(Recorded.server(name)).json();
    Duration length =
        Duration.between(
            Instant.parse(process.get("start").asText()),
            Instant.parse(process.get("end").asText()));
    JsonNode cache = holders(Recorded.server(name)).get(1);
    assertThat(cache.get("age_ns").asLong()).isCloseTo(length.toNanos(), within(1_000_000L));
    assertThat(cache.get("age_is_lower_bound").asBoolean()).isTrue();
  }

  @Test
  void theTextShowsTheChangeWhereSomethingWasHeldAtTheStart() {
    assertThat(Cli.run("leaks", Recorded.server("late")).out())
        .containsPattern("convert +host +GROWING +400 B +\\+200 B +400 ");
    assertThat(Cli.run("leaks", Recorded.server("whole")).out()).doesNotContain("Change");
  }

  @Test
  void aLightRecordingGivesNoAgeForWhatTurnsOver() {
    assertThat(holders(Recorded.server("light")).get(3).has("age_ns")).isFalse();
  }

  @Test
  void aLightRecordingWithNoCheckpointInsideSaysThatItCannotTell() {
    assertThat(Cli.run("leaks", Recorded.server("short-light")).expect(0).out())
        .contains(": totals only", "Growing: none of 4 holders.", "Record for longer")
        .containsPattern("convert +host +undecided +440 B");
  }

  @Test
  void aWindowBetweenTwoCheckpointsCallsNoHolderStillAndGivesNoAge() {
    // Its two checkpoints are 40 rounds of 3 ms apart.
    Path light = Recorded.server("short-light");
    assertThat(holders(light, "--from", "-80ms", "--to", "-79ms"))
        .hasSize(4)
        .allSatisfy(
            holder -> {
              assertThat(holder.get("trend").asText()).isEqualTo("undecided");
              assertThat(holder.has("age_ns") || holder.has("change")).isFalse();
            });
  }

  @Test
  void stacksNameTheLeakAndNotAPoolThatReplacesOlderMemory() {
    List<JsonNode> holders = holders(Recorded.server("late"), "--stacks");
    assertThat(holders).filteredOn(h -> h.get("growing").asBoolean()).hasSize(1);
    JsonNode leak = holders.get(0);
    assertThat(path(leak)).startsWith("convert/").endsWith("Server.forget");
    assertThat(leak.get("frames").asInt()).isEqualTo(leak.get("path").size() - 1);
    assertThat(holders)
        .filteredOn(h -> path(h).startsWith("pool"))
        .extracting(h -> h.has("frames"), h -> h.get("count").asInt())
        .containsExactly(tuple(true, Server.ROUNDS), tuple(false, Server.POOL - Server.ROUNDS));
    assertThat(Cli.run("leaks", Recorded.server("late"), "--stacks").out())
        .containsPattern("\nServer.forget:\\d+ in convert ")
        .contains("\n  from " + Server.class.getName() + ".serve:");
  }

  @Test
  void eachProcessAndSpaceHasItsOwnHoldersAndLabelsStayOnOneLine() {
    String text = Cli.run("leaks", Recorded.job(), Recorded.changedJob()).expect(0).out();
    assertThat(text)
        .containsPattern("(?s)process 0.*process 1")
        .containsPattern("solve/warm-up +device:0 +\\w+ +1.17 KiB +2 ")
        .contains("=1+1,\"x\"\\n数据")
        .doesNotContain("GROWING", "device:1");
  }

  static List<JsonNode> holders(Object... arguments) {
    return Cli.json("leaks", arguments).requiredAt("/processes/0/holders").valueStream().toList();
  }

  static String path(JsonNode entry) {
    return entry.get("path").valueStream().map(JsonNode::asText).collect(Collectors.joining("/"));
  }
}
