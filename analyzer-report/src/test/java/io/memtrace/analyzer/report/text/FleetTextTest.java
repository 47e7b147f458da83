package io.memtrace.analyzer.report.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.fleet.FindingSummary;
import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.fleet.HolderId;
import io.memtrace.analyzer.fleet.ProcessSummary;
import io.memtrace.analyzer.fleet.Skipped;
import io.memtrace.analyzer.fleet.Summaries;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.why.Basis;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FleetTextTest {
  private static final long HOUR = 3_600_000_000_000L;

  /** All have twelve leaks, each twentieth has one of its own, and 200 files are unreadable. */
  private static final Fleet TROUBLED =
      Fleet.of(
          new Summaries(
              IntStream.range(0, 1000).mapToObj(FleetTextTest::process).toList(),
              IntStream.range(0, 200)
                  .mapToObj(
                      i -> new Skipped("bad-" + i, "is empty. " + "Look elsewhere. ".repeat(20)))
                  .toList()));

  private static ProcessSummary process(int index) {
    List<FindingSummary> findings = new ArrayList<>();
    IntStream.range(0, 12).forEach(i -> findings.add(leak("Shared" + i, 50)));
    if (index % 20 == 0) {
      findings.add(leak("Own" + index, 100 + index));
    }
    return new ProcessSummary(
        "/var/recordings/production/checkout/pod-" + index + "\u001b[2J.jfr",
        "host\n" + index,
        1L,
        0,
        HOUR,
        HOUR,
        HOUR,
        Ending.ABRUPTLY,
        new Explanation.Resident(0, 700L << 20, 700L << 20),
        null,
        true,
        "",
        findings,
        List.of(new Warning(Warning.Code.DAMAGED, "It is cut.")));
  }

  private static FindingSummary leak(String type, long mebibytes) {
    String site = type + ".handle:41";
    return new FindingSummary(
        new HolderId(Cause.NATIVE, "native:malloc", "libz.so.1", site, null, null, List.of()),
        mebibytes << 20,
        mebibytes << 20,
        Basis.SAMPLED,
        Trend.GROWING,
        1000.0,
        false,
        "native memory of libz.so.1, from "
            + site
            + ", called by Service.main:21, through Deflater.<init>",
        "It grows steadily, by 58.6 KiB a minute. About 3,000 allocations are live.",
        "Call end() on each Deflater of "
            + type
            + ". Closing a stream ends only one that the stream made.");
  }

  private static String text(int columns, boolean all) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    FleetText.write(TROUBLED, new Style(columns, false), all, out);
    return out.toString(UTF_8);
  }

  @Test
  void aThousandReplicasFitOneScreenThatSaysWhatItLeavesOut() throws IOException {
    String text = text(80, false);

    assertThat(text.lines()).hasSizeLessThanOrEqualTo(36).allMatch(line -> line.length() <= 80);
    assertThat(text)
        .contains("50 are outliers", " of 50)", " of 200)", "~1.05 GiB", "shared by 1,000 of 1,000")
        .contains("pod-980\\u001b[2J.jfr", "host\\n980", "not exact in 1,000")
        .doesNotContain("\u001b");
  }

  @Test
  void allListsEveryProcessAndEverySkippedFile() throws IOException {
    String text = text(100, true);

    assertThat(text.lines().filter(line -> line.endsWith(" shared-leak"))).hasSize(950);
    assertThat(text.lines().filter(line -> line.startsWith("bad-"))).hasSize(200);
    assertThat(text).doesNotContain("\u001b");
  }
}
