package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Installed;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reports on an unchanged program under the agent. All of its recordings start late. */
class SitesIT {
  private static final long CACHED = 2L * Sited.CACHE + 1;
  private static final long EXPORTED = (long) Sited.EXPORTS * Sited.EXPORT;

  @TempDir static Path folder;

  @BeforeAll
  static void record() {
    Jvm.withoutLibrary(Sited.class)
        .flags("-javaagent:" + Traced.AGENT + "=sites=all")
        .arguments(Jvm.projectFile("settings"), folder)
        .run()
        .expect(0);
  }

  @ParameterizedTest
  @CsvSource({"light, 1", "full, 2", "stacks, 3"})
  void everyKindOfRecordingNamesTheLineBehindOlderMemoryToo(String name, int rounds)
      throws IOException {
    assertThat(own(name, "--stacks").filter(holder -> !holder.has("truncated")))
        .extracting(holder -> holder.get("site").asText(), holder -> holder.get("live").asLong())
        .containsExactlyInAnyOrder(
            tuple(site("fillCache", "(CACHE + 1)"), CACHED),
            tuple(site("export", "(EXPORT)"), rounds * EXPORTED));
  }

  @Test
  void linesSplitAMethodAndOwnChoosesAnotherFrame() {
    assertThat(own("light", "--lines").map(holder -> holder.get("live").asLong()))
        .containsExactly(Sited.CACHE + 1L, (long) Sited.CACHE, EXPORTED);
    assertThat(Cli.run("leaks", recording("light"), "--own", "java.nio.ByteBuffer").expect(0).out())
        .contains("ByteBuffer.allocateDirect:")
        .doesNotContain("Sited.fillCache:");
  }

  @Test
  void theTextLeadsWithTheSiteNamesItsFileAndIsCalmAndNarrow() throws IOException {
    for (String command : List.of("analyze", "leaks")) {
      String text = Cli.run(command, recording("light")).expect(0).out();
      assertThat(text)
          .contains(": totals only\n", "light.jfr", "\n" + site("fillCache", "(CACHE + 1)"))
          .doesNotContain("NOT EXACT", "warning [totals-only]");
      assertThat(text.lines()).allMatch(line -> line.length() <= 100);
    }
  }

  @Test
  void aFullRecordingStaysExactAndItsFlameGraphHasTheSites() {
    assertThat(Cli.analyze(recording("full"), "--stacks").exact()).isTrue();
    assertThat(Cli.run("analyze", recording("full"), "--stacks", "--format", "folded").out())
        .containsPattern("Sited.fillCache;.* " + CACHED + "\n");
    assertThat(Cli.run("analyze", recording("light"), "--stacks", "--format", "csv").out())
        .containsPattern(",host," + EXPORTED + ",.*Sited.export/.*,held,");
  }

  @Test
  void aStackThatWasCutIsSaidToBe() {
    assertThat(Cli.run("leaks", recording("stacks"), "--stacks").out())
        .contains("1 call stack was cut", "stackdepth");
    assertThat(Cli.run("leaks", recording("full"), "--stacks").out()).doesNotContain("was cut");
  }

  @Test
  void diffNamesTheSiteThatChangedInEachFormat() throws IOException {
    JsonNode first = Reported.tree(diff("json")).get("sites").get(0);
    assertThat(first.get("site").asText()).isEqualTo(site("export", "(EXPORT)"));
    assertThat(first.get("live").get("change").asLong()).isEqualTo(EXPORTED);
    assertThat(diff("text")).containsPattern("\nSited.export:\\d+ +host .* \\+205 KiB");
    assertThat(diff("flamegraph"))
        .contains("Sited.export: +205 KiB, from 205 KiB to 410 KiB", "Sited.fillCache: 0 B,");
  }

  @Test
  void aProfileHasLines() throws IOException {
    Path profile = folder.resolve("sites.pb.gz");
    Cli.run("analyze", recording("light"), "--stacks", "-o", profile).expect(0);
    assertThat(
            Child.run(List.of(Installed.require("go"), "tool", "pprof", "-raw", profile.toString()))
                .out())
        .containsPattern("Sited.export :" + line("(EXPORT)") + "\\b");
  }

  @Test
  @EnabledIfSystemProperty(named = "manyStacks", matches = "true", disabledReason = "it is slow")
  void aHundredThousandStacksFitTheUsualHeap() {
    Path many = folder.resolve("many.jfr");
    Jvm.withoutLibrary(ManyStacks.class)
        .flags("-javaagent:" + Traced.AGENT + "=sites=off")
        .flags("-XX:FlightRecorderOptions:memorysize=64m")
        .recording(many, Jvm.settings("stacks"))
        .run()
        .expect(0);
    assertThat(Child.run(Cli.command("leaks", many, "--stacks")).expect(0).out())
        .containsPattern("Growing: \\w+ of 100,0\\d\\d holders");
  }

  private static String diff(String format) {
    return Cli.run("diff", recording("light"), recording("full"), "--stacks", "--format", format)
        .expect(0)
        .out();
  }

  private static Stream<JsonNode> own(String name, String flag) {
    return LeaksIT.holders(recording(name), flag).stream()
        .filter(holder -> holder.get("space").asText().equals("host"))
        .filter(holder -> holder.path("site").asText().matches("Sited\\.(?!main).*"));
  }

  private static String site(String method, String code) throws IOException {
    return "Sited." + method + ":" + line(code);
  }

  /** The number of the program's line that has this code. */
  private static long line(String code) throws IOException {
    String file = Sited.class.getName().replace('.', '/') + ".java";
    return Files.readAllLines(Jvm.projectFile("system-tests/src/test/java/" + file)).stream()
            .takeWhile(line -> !line.contains(code))
            .count()
        + 1;
  }

  private static Path recording(String name) {
    return folder.resolve(name + ".jfr");
  }
}
