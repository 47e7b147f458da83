package io.memtrace.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code memtrace analyze} as a user meets it. */
class AnalyzeIT {
  @TempDir static Path recordings;
  @TempDir Path folder;

  private static Path ranges;
  private static Path awkward;

  @BeforeAll
  static void record() {
    ranges = recordings.resolve("ranges.jfr");
    awkward = recordings.resolve("awkward.jfr");
    Jvm.of(Programs.class).arguments("ranges").recording(ranges).run().expect(0);
    Jvm.of(Programs.class).arguments("awkward").recording(awkward).run().expect(0);
  }

  @Test
  void backToBackScopesEachShowTheirOwnSizeHoweverSlowTheMiddleOneIs() {
    Reported report = Cli.analyze(ranges, "--blocks");

    assertThat(report.json().get("from_start").asBoolean()).isTrue();
    for (String figure : List.of("peak", "hwm")) {
      assertThat(report.blocks().subList(0, 3))
          .map(block -> Reported.figure(block, "host", figure))
          .containsExactly(10L << 10, 1L << 30, 4L << 20);
    }
    assertThat(report.blocks().get(1).get("duration_ns").asLong()).isGreaterThan(1_000_000_000);
    assertThat(report.blocks().get(1).get("thread").asText()).isEqualTo("main");
  }

  @Test
  void theTextSaysHowHighWhoWhatIsLeftAndWhatMovedLargestFirst() {
    String text = Cli.run("analyze", ranges, "--strict").expect(0).out();

    assertThat(text)
        .containsPattern("host +1.00 GiB")
        .containsPattern("host to device +2.00 KiB +1")
        .contains("At the peak (1.00 GiB): huge 100.0%", "Still held (777 B): upload 100.0%")
        .containsPattern("(?s)\nhuge .*1.00 GiB.*\nmedium .*4.00 MiB.*\nsmall .*10.0 KiB")
        .containsPattern("\nonly frees +1 +2.93 KiB")
        .doesNotContain("\u001b", "GPU change", "Initial", "folded");
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 80, 120})
  void theTextFitsTheTerminalAndSaysWhatItFolds(int columns) {
    String text =
        Cli.onTerminal(Map.of("COLUMNS", "" + columns, "NO_COLOR", "1"), "analyze", awkward).out();

    assertThat(text.lines()).allMatch(line -> line.codePointCount(0, line.length()) <= columns);
    assertThat(text).contains("… 26 more", "--all").doesNotContain("\u001b");
    assertThat(Cli.run("analyze", awkward, "--all").out()).containsPattern("room for 1 +1 +1 B");
  }

  @Test
  void aTerminalGetsColour() {
    assertThat(Cli.onTerminal(Map.of("COLUMNS", "80"), "analyze", ranges).out())
        .contains("\u001b[1m");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "celeritas", "folded", "flamegraph"})
  void noFormatPassesOnAControlCode(String format) {
    String out = Cli.run("analyze", awkward, "--format", format).expect(0).out();

    assertThat(out)
        .contains("größe 数据")
        .doesNotContainPattern("[\\p{Cc}&&[^\n]]")
        .doesNotContain("new\nline");
  }

  @Test
  void labelsComeBackWholeFromJsonAndStayOneFrameWhenFolded() {
    assertThat(Cli.analyze(awkward).paths()).containsKeys(Programs.AWKWARD.toArray(String[]::new));
    assertThat(Cli.run("analyze", awkward, "--format", "folded").out().lines())
        .hasSize(66)
        .noneMatch(line -> line.contains(";"));
  }

  @Test
  void theFlameGraphIsWellFormedAndNamesItsMetricAndSpace() throws Exception {
    Path svg = folder.resolve("Flame.SVG");
    Cli.run("analyze", awkward, "-o", svg, "--metric", "Allocated").expect(0);

    String text =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(svg.toFile())
            .getDocumentElement()
            .getTextContent();

    assertThat(text)
        .contains("allocated in pool\\u0007<&>", "</text><i>&\": 4.88 KiB, 15.7% of all");
  }

  @ParameterizedTest
  @CsvSource({
    "3, missing.jfr, '', 'missing.jfr: no such file'",
    "3, empty.jfr, '', 'empty.jfr: is empty'",
    "3, notes.txt, '', 'notes.txt: is not a JFR recording'",
    "2, notes.txt, --formt, 'Did you mean --format?'",
    "2, notes.txt, --format=xml, 'is not one of text, json'",
    "2, notes.txt, --metric, 'Missing required parameter'"
  })
  void badInputGetsOneLineAndItsStatus(int status, String file, String flag, String message)
      throws IOException {
    Files.createFile(folder.resolve("empty.jfr"));
    Files.writeString(folder.resolve("notes.txt"), "no recording");
    Object[] arguments =
        Stream.of("analyze", folder.resolve(file), flag).filter(word -> !word.equals("")).toArray();

    Outcome outcome = Cli.run(arguments).expect(status);

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains(message);
  }

  @Test
  void theOutputIsReplacedOnlyOnSuccessAndIsNeverAnInput() throws IOException {
    Path report = Files.writeString(folder.resolve("report.json"), "earlier");
    Path link = Files.createSymbolicLink(folder.resolve("link.txt"), ranges);
    long size = Files.size(ranges);

    assertThat(Cli.run("analyze", ranges, "-o", report, "--space", "hots").expect(2).err())
        .contains("host, device:0");
    Cli.run("analyze", recordings, "-o", link).expect(2);
    Cli.run("analyze", ranges, "-o", folder.resolve("no/such.txt")).expect(3);

    assertThat(report).hasContent("earlier");
    assertThat(ranges).hasSize(size);
    assertThat(folder.toFile().list()).hasSize(2);
    Cli.run("analyze", ranges, "-o", report).expect(0);
    assertThat(report).content().startsWith("{\"schema\":1");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFileOnStandardInputIsNotOverwrittenEither() throws IOException {
    Path copy = Files.copy(ranges, folder.resolve("copy.jfr"));
    List<String> command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" < \"$0\"", "" + copy));
    command.addAll(Cli.command("analyze", "-", "-o", copy));

    assertThat(Child.run(command).expect(2).err()).contains("is an input");
    assertThat(copy).hasSameBinaryContentAs(ranges);
  }

  @Test
  void theJarWritesUtf8InAnyLocaleAndKnowsItsVersion() {
    try (Child child = Child.start(Cli.command("analyze", awkward), Map.of("LC_ALL", "C"))) {
      assertThat(child.finish().expect(0).out()).contains("größe 数据 🚀");
    }
    assertThat(Cli.run("--version").expect(0).out()).matches("memtrace \\d+\\.\\d+\\.\\d+\\s+");
    assertThat(Cli.run("analyze", "--help").expect(0).out()).contains("Examples:");
    assertThat(Cli.run().expect(2).err()).contains("--help");
  }
}
