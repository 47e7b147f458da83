package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Reads what each release recorded. The expected figures follow from {@code releases/Shop.java}.
 */
@ParameterizedClass
@ValueSource(strings = {"0.1.0", "0.2.0"})
class ReleasedRecordingsIT {
  private static final long CATALOG = 1009;
  private static final long TEXT = 70_001;
  private static final long INDEX = 300_007;
  private static final long REQUESTS = 3;

  @Parameter String release;

  @ParameterizedTest
  @CsvSource({
    "library-full, ''",
    "library-stacks, ''",
    "library-late, ''",
    "library-light, totals-only",
    "library-killed, unfinished-chunk",
    "agent-full, ''",
    "agent-stacks, ''",
    "agent-own, ''",
    "agent-late, ''",
    "agent-light, totals-only",
    "agent-killed, unfinished-chunk"
  })
  void eachIsReadWholeWithItsHoldersAndTotals(String name, String warning) {
    Reported report = Cli.analyze(kept(name));

    assertThat(report.warnings())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("allocation-failed", warning).filter(code -> !code.isEmpty()).toList());
    assertThat(report.exact()).isEqualTo(warning.isEmpty());
    assertThat(report.figure("load", "pool", "live")).isEqualTo(CATALOG);
    assertThat(report.figure("request", "pool", "live")).isEqualTo(REQUESTS * 13);
    assertThat(report.figures("request", "device:0", "allocations", "allocated", "freed", "live"))
        .containsExactly(REQUESTS, REQUESTS * 5003, REQUESTS * 5003, 0L);
    assertThat(report.path("request").get("calls").asLong()).isEqualTo(REQUESTS);
    assertThat(report.path("request").at("/copies/host_to_device/bytes").asLong())
        .isEqualTo(REQUESTS * 401);
    if (name.startsWith("agent")) {
      assertThat(report.figure("load", "host", "live")).isEqualTo(INDEX);
    } else {
      assertThat(report.absent("load", "host")).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"library-full", "library-killed", "agent-full", "agent-own", "agent-killed"})
  void aFullOneHasPeaksBlocksAndTheFailedAllocation(String name) {
    Reported report = Cli.analyze(kept(name), "--blocks");

    assertThat(report.figure("pool", "peak")).isEqualTo(CATALOG + TEXT);
    assertThat(report.figures("load/parse", "pool", "at_peak", "hwm", "live"))
        .containsExactly(TEXT, CATALOG + TEXT, 0L);
    assertThat(report.blocks())
        .map(block -> block.get("label").asText())
        .startsWith("load", "parse")
        .endsWith("request", "request", "request");
    assertThat(report.json().at("/failed_allocations/0/bytes").asLong()).isEqualTo(1L << 40);
  }

  @ParameterizedTest
  @CsvSource({
    "library-full, true, 0",
    "agent-own, true, 0",
    "library-late, false, 1009",
    "agent-late, false, 1009"
  })
  void onlyALateOneBeginsWithWhatWasHeld(String name, boolean fromStart, long initial) {
    Reported report = Cli.analyze(kept(name));

    assertThat(report.json().get("from_start").asBoolean()).isEqualTo(fromStart);
    assertThat(report.figure("load", "pool", "initial")).isEqualTo(initial);
  }

  @ParameterizedTest
  @CsvSource({
    "library-stacks, pool, load;Shop.main;Shop.load 1009",
    "agent-stacks, pool, load;Shop.main;Shop.load 1009",
    "agent-own, host, load;parse;Shop.buildIndex;Shop.main;Shop.load;Shop.buildIndex;.* 300007"
  })
  void stacksEndInTheCodeThatAllocated(String name, String space, String line) {
    Object[] command = {
      "analyze", kept(name), "--stacks", "--format", "folded", "--metric", "live", "--space", space
    };

    assertThat(Cli.run(command).expect(0).out().lines())
        .anyMatch(folded -> folded.matches(line))
        .noneMatch(folded -> folded.contains("memtrace"));
  }

  private Path kept(String name) {
    return Jvm.projectFile("releases/" + release + "/recordings/" + name + ".jfr.gz");
  }
}
