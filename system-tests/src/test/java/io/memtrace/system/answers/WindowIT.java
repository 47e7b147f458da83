package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every report, on the part of {@link Job} that holds "solve" from its start to the last step. */
class WindowIT {
  private static Instant from;
  private static Instant to;

  @BeforeAll
  static void findTheWindow() {
    from = Recorded.startOf("solve").minusMillis(1);
    to = Recorded.startOf("GET /users*").minusMillis(2);
  }

  @Test
  void theWindowStartsWithWhatWasHeldAndCountsNothingOutside() {
    Reported report = Cli.analyze(Recorded.job(), "--from", from, "--to", to);
    assertThat(report.paths().keySet())
        .containsExactly("run", "run/c", "solve", "solve/warm-up", "solve/step");
    assertThat(
            Stream.of("initial", "peak", "live", "allocations").map(f -> report.figure("host", f)))
        .containsExactly(41L, 41L, 41L, 0L);
    assertThat(report.figure("device:0", "allocated")).isEqualTo(1200);
    assertThat(report.path("run/c").get("calls").asInt()).isZero();
    assertThat(report.json().get("start").asText()).startsWith(from.toString().replace("Z", ""));
    assertThat(report.exact()).isTrue();
  }

  @Test
  void offsetsFromEitherEndAndLocalTimesChooseTheSameWindow() {
    JsonNode whole = Cli.analyze(Recorded.job()).json();
    long after = Duration.between(Instant.parse(whole.get("start").asText()), from).toMillis();
    long before = Duration.between(to, Instant.parse(whole.get("end").asText())).toMillis();
    String expected = inWindow("analyze", "--format", "csv").out();
    assertThat(
            ExportsIT.export(
                Recorded.job(), "csv", "--from", after + "ms", "--to", "-" + before + "MS"))
        .isEqualTo(expected);
    Object[] local =
        Stream.of(from, to).map(t -> t.atZone(ZoneId.systemDefault()).toLocalTime()).toArray();
    assertThat(ExportsIT.export(Recorded.job(), "csv", "--from", local[0], "--to", local[1]))
        .isEqualTo(expected);
    assertThat(expected.lines()).hasSize(1 + 4 + 10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text",
        "json",
        "celeritas",
        "folded",
        "flamegraph",
        "html",
        "csv",
        "raft-csv",
        "trace"
      })
  void everyFormatLeavesOutWhatCameLater(String format) {
    Outcome outcome = inWindow("analyze", "--format", format, "--all").expect(0);
    assertThat(outcome.out()).contains("warm-up").doesNotContain("@pool", "never ends", "数据");
    if (!format.equals("json")) {
      assertThat(outcome.out() + outcome.err()).contains("chosen time window");
    }
  }

  @Test
  void theExportsStartFromTheRightBalances(@TempDir Path folder) throws IOException {
    assertThat(inWindow("analyze", "--format", "raft-csv").out())
        .containsPattern("\n\\d+,41,41,0,0,.*,2,warm-up\n$");
    assertThat(
            ExportsIT.events(
                inWindow("analyze", "--format", "trace", "--space", "host").out(), "C"))
        .extracting(counter -> counter.at("/args/live").asInt())
        .containsExactly(41, 41);
    assertThat(inWindow("analyze", "--format", "folded", "--space", "host").out())
        .isEqualTo("run;c 41\n");
    Path profile = folder.resolve("host.pprof");
    inWindow("analyze", "--space", "host", "-o", profile).expect(0);
    assertThat(ExportsIT.top(profile, "inuse_space")).contains("Total samples = 41B");
    assertThat(ExportsIT.top(profile, "alloc_space")).contains("of 0 total");
  }

  @Test
  void aBlockThatSpansTheWindowsStartIsPartial() {
    Instant inside = Recorded.startOf("step").minusMillis(1);
    assertThat(ExportsIT.events(ExportsIT.export(Recorded.job(), "trace", "--from", inside), "X"))
        .filteredOn(slice -> slice.at("/args/partial").asBoolean())
        .extracting(slice -> slice.get("name").asText())
        .containsExactly("solve", "never ends");
    Cli.run("check", Recorded.job(), "--from", inside, "--path", "solve", "--max", "allocations=0")
        .expect(0);
  }

  @Test
  void leaksListsWhatIsHeldAtTheWindowsEnd() {
    assertThat(LeaksIT.holders(Recorded.job(), "--from", from, "--to", to))
        .extracting(
            LeaksIT::path,
            h -> h.get("change").asInt(),
            h -> h.get("age_is_lower_bound").asBoolean())
        .containsExactly(tuple("solve/warm-up", 1200, false), tuple("run/c", 0, true));
  }

  @Test
  void checkTestsTheWindowAlone() {
    inWindow("check", "--space", "host", "--max", "peak=41", "allocations=0").expect(0);
    inWindow("check", "--space", "host", "--max", "peak=40").expect(1);
    inWindow("check", "--path", "run/a", "--max", "peak=1g").expect(2);
  }

  @Test
  void diffAppliesTheWindowToBothSides() {
    JsonNode diff = Cli.json("diff", Recorded.job(), Recorded.job(), "--from", from, "--to", to);
    assertThat(
            Stream.of("/before/start", "/after/start")
                .map(at -> Instant.parse(diff.at(at).asText())))
        .containsExactly(from, from);
    assertThat(
            Cli.run("diff", Recorded.job(), Recorded.changedJob(), "--from", from, "--to", to)
                .expect(2)
                .err())
        .contains(Recorded.changedJob().toString(), "no recorded time");
  }

  @ParameterizedTest
  @ValueSource(strings = {"analyze", "leaks"})
  void aWindowWithNoTimeInItIsWrongUsage(String command) {
    assertThat(Cli.run(command, Recorded.job(), "--from", to, "--to", from).expect(2).err())
        .contains("The recording runs from");
  }

  private static Outcome inWindow(String command, Object... options) {
    Stream<Object> start = Stream.of(command, Recorded.job(), "--from", from, "--to", to);
    return Cli.run(Stream.concat(start, Stream.of(options)).toArray());
  }
}
