package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** A program that leaks {@link Deflater}s under the agent, through every report. */
@EnabledOnOs(OS.LINUX)
class TotalsOnlyIT {
  private static final String MALLOC = "native:malloc";
  private static final String LEAKER = "Exporter.handleExport";
  private static final int STEPS = 400;
  private static final int BUFFER = 4099;

  /** zlib's own formula for its default window and memory level. Its state comes on top. */
  private static final long DEFLATER = (1 << 17) + (1 << 17);

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path folder;

  private static Path full;
  private static Reported report;
  private static long leaked;
  private static String zlib;

  @BeforeAll
  static void record() {
    Machine.requireNativeLibrary();
    full = folder.resolve("full.jfr");
    exporter("leak").recording(full).run().expect(0);
    report = Cli.analyze(full);
    leaked = report.figure(LEAKER, MALLOC, "live");
    zlib = report.json().at("/spaces/native:malloc/libraries/0/name").asText();
  }

  @Test
  void theJsonIsExactAndHasHighestInPlaceOfPeak() {
    JsonNode space = report.json().get("spaces").get(MALLOC);

    assertThat(report.warnings()).isEmpty();
    assertThat(report.json().get("from_start").asBoolean()).isTrue();
    assertThat(leaked).isBetween(STEPS * DEFLATER, STEPS * DEFLATER * 3 / 2);
    assertThat(report.figure("host", "peak")).isEqualTo(BUFFER);
    assertThat(space.fieldNames())
        .toIterable()
        .contains("totals_only", "highest")
        .doesNotContain("peak");
    assertThat(
            space.get("libraries").valueStream().mapToLong(each -> each.get("live").asLong()).sum())
        .isEqualTo(report.figure(MALLOC, "live"));
    assertThat(zlib).startsWith("libz");
  }

  @Test
  void theTextLeadsWithTheNativeSpace() {
    assertThat(run("analyze").expect(0).out())
        .containsSubsequence(
            "Space native:malloc",
            LEAKER,
            "by library: " + zlib,
            "Space host",
            "tracked in " + MALLOC);
  }

  @Test
  void aWindowStartsWithWhatWasHeldThen() {
    Reported late = Cli.analyze(full, "--from", "-1s");

    assertThat(late.exact()).isTrue();
    assertThat(late.figure(LEAKER, MALLOC, "initial"))
        .isPositive()
        .isEqualTo(leaked - late.figure(LEAKER, MALLOC, "delta"));
  }

  @Test
  void anExportShowsItOnlyWhenAsked() {
    Outcome usual = run("analyze --format folded").expect(0);

    assertThat(usual.out()).isEqualTo("(unscoped) " + BUFFER + "\n");
    assertThat(usual.err()).contains("--space " + MALLOC);
    assertThat(export("folded --metric live")).contains(LEAKER + " " + leaked + "\n");
    assertThat(export("flamegraph")).contains("at_highest in " + MALLOC, zlib);
    assertThat(export("html")).contains(zlib);
    assertThat(export("trace")).contains("\"live\":" + report.figure(MALLOC, "live"));
    assertThat(run("analyze --format csv").expect(0).out()).doesNotContain(MALLOC);
    assertThat(run("analyze --format raft-csv").expect(0).err()).contains("no place for " + MALLOC);
    assertThat(run("analyze --format folded --metric at_peak --space " + MALLOC).expect(2).err())
        .contains("--metric at_highest");
  }

  @Test
  void theRowsOfTheCsvAddUpToWhatIsHeld() {
    Stream<String[]> rows = export("csv").lines().map(line -> line.split(",", -1));

    assertThat(
            rows.filter(row -> row[6].equals(LEAKER))
                .mapToLong(row -> Long.parseLong(row[3]) * (row[7].equals("rise") ? 1 : -1))
                .sum())
        .isEqualTo(leaked);
  }

  @Test
  void aProfileNamesTheLibrary() throws IOException {
    Path profile = folder.resolve("native.pb.gz");
    Cli.run("analyze", full, "--space", MALLOC, "--metric", "at_highest", "-o", profile).expect(0);

    try (InputStream in = new GZIPInputStream(Files.newInputStream(profile))) {
      assertThat(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1))
          .contains("highest_space", LEAKER, zlib);
    }
  }

  @Test
  void leaksNamesThePathAndTheLibrary() {
    assertFindsTheLeak(full);
    assertThat(run("leaks").expect(0).out())
        .containsPattern(
            "(?s)handleExport[^\n]*GROWING.*handleExport:\\d+ holds [^\n]* by " + zlib);
  }

  @Test
  void soItDoesInALightRecordingAfterAKill() {
    Path repository = folder.resolve("repository");
    exporter("halt")
        .flags("-XX:FlightRecorderOptions:repository=" + repository)
        .recording(folder.resolve("never.jfr"), Jvm.settings("light"))
        .run()
        .expect(137);

    assertFindsTheLeak(repository);
    assertThat(Cli.analyze(repository).warnings())
        .containsExactlyInAnyOrder("unfinished-chunk", "totals-only");
  }

  @Test
  void aBudgetTestsItOnlyWhenAsked() {
    assertThat(run("check --max peak=20MiB live=20MiB").expect(0).out())
        .contains("would fail with --space " + MALLOC);
    run("check --space all --max live=20MiB").expect(1);
    run("check --space all --max highest=1GiB").expect(0);
    run("check --space native:malloc --max peak=1GiB").expect(4);
  }

  @Test
  void aDiffShowsTheFix() {
    Path fixed = folder.resolve("fixed.jfr");
    exporter("fixed").recording(fixed).run().expect(0);

    JsonNode diff = Cli.json("diff", full, fixed);

    assertThat(diff.at("/paths/0/spaces/native:malloc/live/change").asLong()).isEqualTo(-leaked);
    assertThat(diff.at("/libraries/native:malloc").get(zlib).get("change").asLong())
        .isLessThan(-leaked / 2);
  }

  private static void assertFindsTheLeak(Path recording) {
    JsonNode leaks = Cli.json("leaks", recording).at("/processes/0");

    assertThat(leaks.at("/holders/0/path/0").asText()).isEqualTo(LEAKER);
    assertThat(leaks.at("/holders/0/trend").asText()).isIn("growing", "paused");
    assertThat(leaks.at("/holders/0/library").asText()).isEqualTo(zlib);
    assertThat(leaks.at("/libraries/0/name").asText()).isEqualTo(zlib);
  }

  private static String export(String format) {
    return run("analyze --space " + MALLOC + " --format " + format).expect(0).out();
  }

  /** The recording follows the command. */
  private static Outcome run(String line) {
    List<Object> words = new ArrayList<>(List.of(line.split(" ")));
    words.add(1, full);
    return Cli.run(words.toArray());
  }

  private static Jvm exporter(String mode) {
    return Jvm.withoutLibrary(Exporter.class)
        .flags("-javaagent:" + Traced.AGENT + "=scope=*Exporter::handle*")
        .arguments(mode);
  }

  /** Takes "leak", "fixed", or "halt", which leaks and then dies. */
  public static final class Exporter {
    private static final List<Object> KEPT = new ArrayList<>();

    private Exporter() {}

    public static void main(String[] arguments) throws InterruptedException {
      boolean fixed = arguments[0].equals("fixed");
      KEPT.add(ByteBuffer.allocateDirect(BUFFER));
      for (int step = 0; step < STEPS; step++) {
        handleExport(fixed);
        Thread.sleep(fixed ? 0 : 10);
      }
      if (arguments[0].equals("halt")) {
        Runtime.getRuntime().halt(137);
      }
    }

    static void handleExport(boolean fixed) {
      Deflater deflater = new Deflater();
      KEPT.add(deflater);
      if (fixed) {
        deflater.end();
      }
    }
  }
}
