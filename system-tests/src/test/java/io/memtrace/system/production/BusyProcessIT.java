package io.memtrace.system.production;

import static io.memtrace.system.production.Puppet.ROUND_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recordings of a process whose threads never stop. */
class BusyProcessIT {
  private static final long HOARD = 1L << 30;

  @TempDir Path folder;

  @Test
  void aLateStartWithJcmdKnowsTheOldOwnersAndMarksOpenBlocks() {
    Path file = folder.resolve("late.jfr");
    try (Driver jvm = Driver.optimized()) {
      jvm.obey("hold hoard %s; hold brief 17; begin older; busy 2 5000000", HOARD);
      jvm.jcmd("JFR.start", "name=late", Jvm.settings("full"));
      jvm.obey("free brief; end older; begin newer");
      jvm.jcmd("JFR.dump", "name=late", "filename=" + file);
    }

    Reported report = Cli.analyze(file, "--blocks");
    assertExactAndBusy(report, 2);
    assertThat(report.json().get("from_start").asBoolean()).isFalse();
    assertThat(report.figure("brief", "host", "initial")).isEqualTo(17);
    assertThat(report.figure("brief", "host", "live")).isZero();
    assertThat(report.blocks())
        .filteredOn(block -> !block.get("label").asText().equals("busy"))
        .extracting(block -> block.get("label").asText() + " " + block.path("partial"))
        .containsExactly("older true", "newer true");
  }

  @Test
  void aRingBufferThatHasRolledOverKnowsWhatWasAllocatedBefore() {
    Path file = folder.resolve("ring.jfr");
    try (Driver jvm =
        Driver.optimized(
            "-XX:FlightRecorderOptions:maxchunksize=1m,repository=" + folder.resolve("repository"),
            "-XX:StartFlightRecording:maxsize=2m,settings=none,filename=" + file)) {
      jvm.obey("hold hoard %s; busy 2 5000000", HOARD);
      jvm.obey("churn filler 10000; rotate; ".repeat(5) + "pause");
      jvm.child().finish().expect(0);
    }

    Reported report = Cli.analyze(file);
    assertExactAndBusy(report, 2);
    assertThat(report.json().get("from_start").asBoolean()).isFalse();
    assertThat(report.figure("hoard", "host", "initial")).isEqualTo(HOARD);
    assertThat(report.figure("filler", "host", "allocations")).isBetween(1L, 40_000L);
  }

  @Test
  void dumpsAndStopsAmongManyThreadsAreExactEvenAsTheSettingsChange() {
    int threads = 32;
    int rounds = Integer.getInteger("dumps", 3);
    try (Driver jvm = Driver.optimized("-XX:FlightRecorderOptions:memorysize=64m")) {
      jvm.obey(
          "hold hoard %s; start l %s; busy %s 2000000", HOARD, Driver.settings("light"), threads);
      for (int i = 0; i < rounds; i++) {
        Path dumped = folder.resolve("dumped.jfr");
        Path stopped = folder.resolve("stopped.jfr");
        jvm.obey(
            "start f %s; pause; dump f %s; stop f %s", Driver.settings("full"), dumped, stopped);
        assertExactAndBusy(Cli.analyze(dumped), threads);
        assertExactAndBusy(Cli.analyze(stopped), threads);
        assertExactAndBusy(Cli.analyze(stopped, dumped), threads);
      }
      jvm.obey("stop l %s", folder.resolve("light.jfr"));
      Reported around = Cli.analyze(folder.resolve("light.jfr"));
      // A thread that is paused with a number while its event is turned off does lose that event.
      assertThat(around.warnings())
          .as(around.messages())
          .contains("totals-only")
          .isSubsetOf("totals-only", "events-missing");
      assertThat(around.figure("hoard", "host", "live")).isEqualTo(HOARD);
    }
  }

  /** JDK 17 drops events when its buffers are small. Later JDKs make the threads wait instead. */
  @Test
  void whatJfrDropsUnderLoadIsReportedAndLiveBytesRecover() {
    Path file = folder.resolve("overrun.jfr");
    boolean drops = Runtime.version().feature() == 17;
    Reported report;
    try (Driver jvm =
        Driver.optimized("-XX:FlightRecorderOptions:memorysize=1m,globalbuffersize=64k")) {
      int attempts = 0;
      do {
        jvm.obey("start r; hold hoard %s; busy 16 0; pause; pause; calm; stop r %s", HOARD, file);
        report = Cli.analyze(file);
      } while (++attempts < 20 && drops && report.exact());
      assertThat(report.figure("hoard", "host", "live")).isEqualTo(attempts * HOARD);
    }

    if (drops || !report.exact()) {
      assertThat(report.warnings()).containsOnly("events-missing");
      assertThat(report.messages())
          .containsPattern("[0-9,]+ events are missing between \\S+Z and \\S+Z")
          .contains("memorysize", "right again from");
    }
    assertThat(report.figure("busy", "host", "live")).isZero();
    assertThat(report.figure("busy", "host", "allocations"))
        .isEqualTo(report.figure("busy", "host", "frees"))
        .isEqualTo(report.path("busy").get("calls").asLong());
    Sanity.assertNothingIsNegative(report.json());
  }

  /** Each thread holds one round's bytes or none. */
  private static void assertExactAndBusy(Reported report, int threads) {
    assertThat(report.messages()).isEmpty();
    assertThat(report.exact()).isTrue();
    assertThat(report.figure("hoard", "host", "live")).isEqualTo(HOARD);
    for (String figure : List.of("initial", "live", "peak")) {
      long held = report.figure("busy", "host", figure);
      assertThat(held).as(figure).isBetween(0L, threads * ROUND_BYTES);
      assertThat(held % ROUND_BYTES).as(figure).isZero();
    }
  }
}
