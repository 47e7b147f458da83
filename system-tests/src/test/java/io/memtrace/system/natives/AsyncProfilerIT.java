package io.memtrace.system.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import one.convert.Arguments;
import one.convert.JfrToFlame;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Reads what async-profiler recorded of a real program. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the tests know zlib by its name on Linux")
class AsyncProfilerIT {
  private static final String MALLOC = "native:malloc";
  private static final String LEAKER = "ProfiledProgram.forget";

  @TempDir static Path folder;
  private static Path all;
  private static Path sampled;
  private static Path noFree;

  @BeforeAll
  static void record() {
    program()
        .arguments("all", "nativemem", "sampled", "nativemem=100003", "nofree", "nativemem,nofree")
        .run()
        .expect(0);
    all = folder.resolve("all.jfr");
    sampled = folder.resolve("sampled.jfr");
    noFree = folder.resolve("nofree.jfr");
  }

  @Test
  void theTotalsAreThoseOfItsOwnConverter() throws IOException {
    Reported ours = Cli.analyze(all);

    assertThat(ours.figure(MALLOC, "allocated")).isEqualTo(converted("", "--total"));
    assertThat(ours.figure(MALLOC, "allocations")).isEqualTo(converted(""));
    assertThat(ours.figure(MALLOC, "live"))
        .isEqualTo(converted("", "--total", "--leak", "--tail", "0"));
    assertThat(ours.figure(MALLOC, "peak"))
        .isBetween(ours.figure(MALLOC, "live"), ours.figure(MALLOC, "allocated") / 4);
    assertThat(ours.exact()).isTrue();
    assertThat(ours.json().get("from_start").asBoolean()).isFalse();
  }

  @Test
  void leaksAndWhyNameTheProgramsLineAndTheLibrary() {
    JsonNode holder = first("leaks", "holders", all, "--stacks");
    JsonNode finding = first("why", "findings", all);

    for (JsonNode each : List.of(holder, finding)) {
      assertThat(each.get("site").asText()).matches(LEAKER + ":\\d+");
      assertThat(each.get("library").asText()).startsWith("libz");
      assertThat(each.path("estimated").asBoolean()).isFalse();
    }
    assertThat(holder.get("trend").asText()).isIn("growing", "paused");
    assertThat(finding.get("cause").asText()).isEqualTo("native");
  }

  @Test
  void anExportHasTheConvertersBytesForAStack() throws IOException {
    String folded =
        Cli.run("analyze", all, "--stacks", "--format", "folded", "--metric", "live")
            .expect(0)
            .out();

    assertThat(sum(folded.lines(), LEAKER))
        .isPositive()
        .isEqualTo(converted(LEAKER, "--total", "--leak", "--tail", "0"));
  }

  @Test
  void aSampledRecordingIsScaledAndSaysThatItIsEstimated() {
    Reported estimated = Cli.analyze(sampled);

    assertThat(estimated.warnings()).containsExactly("sampled");
    assertThat(estimated.json().at("/spaces/native:malloc/estimated").asBoolean()).isTrue();
    assertThat(estimated.figure(MALLOC, "allocated"))
        .isCloseTo(Cli.analyze(all).figure(MALLOC, "allocated"), withinPercentage(15));
    assertThat(first("leaks", "holders", sampled, "--stacks").path("estimated").asBoolean())
        .isTrue();
  }

  @Test
  void withoutFreesNothingIsCalledLiveOrALeakOrSaidToBeFine() {
    Reported process = Cli.analyze(noFree);

    assertThat(process.warnings()).containsExactly("no-frees");
    assertThat(process.json().at("/spaces/native:malloc").fieldNames())
        .toIterable()
        .contains("allocated")
        .doesNotContain("live", "peak");
    for (String command : List.of("leaks", "why")) {
      Outcome answer = Cli.run(command, noFree);
      assertThat(answer.out() + answer.err())
          .contains("no frees")
          .doesNotContain("GROWING", LEAKER, "Nothing is still held");
    }
    assertThat(Cli.run("analyze", noFree, "--stacks", "--format", "folded").expect(0).out())
        .contains(LEAKER);
    assertThat(Cli.run("diff", all, noFree).expect(0).out()).doesNotContain(MALLOC + " live");
  }

  @Test
  void whatAKilledProfilerHadWrittenIsRead() throws IOException {
    // Until a chunk is finished, its header has this size, and no offsets and no duration.
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(all));
    int calls = (int) bytes.getLong(16);
    bytes.putLong(8, 1 << 30).putLong(16, 0).putLong(24, 0).putLong(40, 0);
    byte[] written = new byte[calls];
    bytes.get(written);

    Reported killed = Cli.analyze(Files.write(folder.resolve("killed.jfr"), written));

    assertThat(killed.warnings()).containsExactly("unfinished-chunk");
    assertThat(killed.figure(MALLOC, "live")).isEqualTo(Cli.analyze(all).figure(MALLOC, "live"));
  }

  @Test
  void memtracesOwnNativeBalancesWin() {
    Machine.requireNativeLibrary();
    program()
        .flags("-javaagent:" + Traced.AGENT)
        .arguments("both", "nativemem,jfrsync=default")
        .run()
        .expect(0);

    Reported only = Cli.analyze(folder.resolve("both.jfr"));

    assertThat(only.json().at("/spaces/native:malloc/totals_only").asBoolean()).isTrue();
  }

  private static Jvm program() {
    return Jvm.withoutLibrary(ProfiledProgram.class)
        .classPath(Traced.jars("async-profiler"))
        .flags("--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + folder)
        .arguments(folder);
  }

  private static JsonNode first(String command, String list, Object... arguments) {
    return Cli.json(command, arguments).at("/processes/0/" + list + "/0");
  }

  /** The converter's sum over the stacks that contain a text. */
  private static long converted(String text, String... options) throws IOException {
    Path collapsed = folder.resolve("converted.txt");
    String[] words =
        Stream.concat(Stream.of("--nativemem", "--dot", "-o", "collapsed"), Stream.of(options))
            .toArray(String[]::new);
    JfrToFlame.convert(all.toString(), collapsed.toString(), new Arguments(words));
    return sum(Files.readAllLines(collapsed).stream(), text);
  }

  private static long sum(Stream<String> folded, String text) {
    return folded
        .filter(line -> line.contains(text))
        .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
        .sum();
  }
}
