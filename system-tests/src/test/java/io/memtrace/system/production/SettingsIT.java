package io.memtrace.system.production;

import static io.memtrace.system.production.Puppet.ROUND_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings files, and settings that change. One JVM makes all the recordings in turn. */
class SettingsIT {
  private static final Path LIGHT = Driver.settings("light");
  private static final Path FULL = Driver.settings("full");
  private static Driver jvm;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    jvm = new Driver().obey("hold old 7001");
  }

  @AfterAll
  static void stop() {
    jvm.close();
  }

  @Test
  void aLightRecordingHasLiveBytesAndTotalsOverTimeButNoPerCallEvents() throws IOException {
    Path file = folder.resolve("light.jfr");
    jvm.obey("start r %s; period r 100ms; hold early 300; churn work 50000; await Balance", LIGHT);
    Instant middle = jvm.now();
    jvm.obey("free early; hold late 41; await Reading; stop r %s", file);

    Reported all = Cli.analyze(file);
    assertThat(all.warnings()).containsExactly("totals-only");
    assertThat(all.figure("old", "host", "live")).isEqualTo(7001);
    assertThat(all.figure("early", "host", "live")).isZero();
    assertThat(all.figure("late", "host", "live")).isEqualTo(41);
    assertThat(all.figure("work", "host", "allocated")).isEqualTo(50_000 * ROUND_BYTES);
    assertThat(all.path("work").get("calls").asLong()).isEqualTo(50_000);
    assertThat(all.json().findValues("peak")).isEmpty();
    assertThat(Cli.analyze(file, "--to", middle).figure("early", "host", "live")).isEqualTo(300);

    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    assertThat(events).hasSizeLessThan(5000);
    assertThat(events)
        .filteredOn(event -> event.getEventType().getName().equals("memtrace.Reading"))
        .as("one for each end of the chunk, and the periodic ones")
        .hasSizeGreaterThan(2)
        .allMatch(event -> event.getLong("resident") > 1 << 20);
  }

  @Test
  void theLightSettingsKeepPerCallEventsOutOfAnotherRecording() {
    Path existing = folder.resolve("existing.jfr");
    jvm.obey("start l %s; start r; churn quiet 200000; stop r %s", LIGHT, existing);
    jvm.obey("stop l %s", folder.resolve("light.jfr"));

    assertThat(existing.toFile().length()).isLessThan(500_000);
    assertThat(Cli.analyze(existing).figure("quiet", "host", "allocations")).isEqualTo(200_000);
  }

  @Test
  void theStacksSettingsGiveTheAllocatingMethod() {
    Path file = folder.resolve("stacks.jfr");
    jvm.obey("start r %s; churn traced 3; stop r %s", Driver.settings("stacks"), file);

    Reported report = Cli.analyze(file, "--stacks");
    assertThat(report.warnings()).isEmpty();
    assertThat(report.paths().keySet())
        .anyMatch(path -> path.startsWith("traced/") && path.endsWith("Puppet.churn"));
  }

  @Test
  void aFullRecordingInsideALightOneIsExactAndTheLightOneKeepsItsTotals() {
    Path light = folder.resolve("light.jfr");
    Path full = folder.resolve("full.jfr");
    jvm.obey("start l %s; churn mixed 10; hold before 5; start f %s", LIGHT, FULL);
    Instant from = jvm.now();
    jvm.obey("churn mixed 200; hold during 60; free before");
    Instant to = jvm.now();
    jvm.obey("stop f %s; churn mixed 3000; free during; stop l %s", full, light);

    for (Reported exact :
        List.of(Cli.analyze(full), Cli.analyze(light, "--from", from, "--to", to))) {
      assertThat(exact.warnings()).isEmpty();
      assertThat(exact.figure("mixed", "host", "allocations")).isEqualTo(200);
      assertThat(exact.figure("before", "host", "initial")).isEqualTo(5);
      assertThat(exact.figure("during", "host", "live")).isEqualTo(60);
    }
    for (Reported whole : List.of(Cli.analyze(light), Cli.analyze(light, full))) {
      assertThat(whole.warnings()).containsExactly("totals-only");
      assertThat(whole.figure("mixed", "host", "allocations")).isEqualTo(3210);
      assertThat(whole.figure("during", "host", "live")).isZero();
    }
  }

  @Test
  void blocksThatOutliveTheFullRecordingAreNoLossToALightOne() {
    Path light = folder.resolve("light.jfr");
    Path later = folder.resolve("later.jfr");
    jvm.obey("start l %s; period l 100ms; start f %s; begin long; begin longer", LIGHT, FULL);
    jvm.obey("stop f %s; end long; await Reading; stop l %s", folder.resolve("f.jfr"), light);
    jvm.obey("start l %s; end longer; stop l %s", LIGHT, later);

    assertThat(Cli.analyze(light).warnings()).containsExactly("totals-only");
    assertThat(Cli.analyze(later).warnings()).containsExactly("totals-only");
  }

  @Test
  void aLightRecordingThatLostItsBalancesSaysSo() throws IOException {
    Path file = folder.resolve("light.jfr");
    jvm.obey("start l %s; stop l %s", LIGHT, file);
    Files.write(
        file, Chunks.replace(Files.readAllBytes(file), "memtrace.Balance", "memtrace_Balance"));

    assertThat(Cli.analyze(file).warnings()).contains("events-missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Allocation", "Free", "ScopeBegin", "ScopeEnd", "Copy"})
  void anEventThatIsOffForAWhileGetsAWarningAndRightTotals(String event) {
    Path file = folder.resolve("toggled.jfr");
    jvm.obey("start r; churn toggled 7; disable r %s; churn toggled 20; copy 11", event);
    jvm.obey("enable r %s; churn toggled 300; stop r %s", event, file);

    Reported report = Cli.analyze(file);
    assertThat(report.exact()).isFalse();
    assertThat(report.path("toggled").get("calls").asLong()).isEqualTo(327);
    assertThat(report.figure("toggled", "host", "allocated")).isEqualTo(327 * ROUND_BYTES);
    assertThat(report.figure("toggled", "host", "live")).isZero();
    assertThat(report.json().at("/copies/host_to_device/bytes").asLong()).isEqualTo(11);
  }

  @Test
  void eventsThatAreTurnedOffForGoodDoNotLeaveStaleFiguresCalledExact() {
    Path file = folder.resolve("silenced.jfr");
    jvm.obey("start r; hold stale 90; disable r Checkpoint; disable r Free; free stale");
    jvm.obey("stop r %s", file);

    Reported report = Cli.analyze(file);
    assertThat(report.warnings()).containsExactly("events-missing");
    assertThat(report.messages()).contains("The checkpoint that closes the recording");
  }

  @Test
  void theStretchBetweenTwoRecordingsIsReportedAndWindowsBesideItAreExact() {
    Path first = folder.resolve("first.jfr");
    Path second = folder.resolve("second.jfr");
    jvm.obey("start r; churn apart 5; hold gone 800");
    Instant before = jvm.now();
    jvm.obey("stop r %s; churn apart 100; free gone; hold unseen 33", first);
    Instant inside = jvm.now();
    jvm.obey("start r");
    Instant after = jvm.now();
    jvm.obey("churn apart 9; stop r %s", second);

    Reported both = Cli.analyze(second, first);
    assertThat(both.warnings()).containsExactly("events-missing");
    // Three events a round, one for the free and two for the hold: no balance counts a scope's end.
    assertThat(both.messages()).contains("303 events are missing between", "No chunk covers");
    assertThat(both.figure("apart", "host", "allocations")).isEqualTo(114);
    assertThat(both.figure("gone", "host", "live")).isZero();
    assertThat(both.figure("unseen", "host", "live")).isEqualTo(33);

    Reported early = Cli.analyze(first, second, "--to", before);
    assertThat(early.warnings()).isEmpty();
    assertThat(early.figure("gone", "host", "live")).isEqualTo(800);
    Reported late = Cli.analyze(first, second, "--from", after);
    assertThat(late.warnings()).isEmpty();
    assertThat(late.figure("unseen", "host", "initial")).isEqualTo(33);
    assertThat(late.figure("apart", "host", "allocations")).isEqualTo(9);
    assertThat(Cli.analyze(first, second, "--to", inside).exact()).isFalse();
    assertThat(Cli.analyze(first, second, "--from", inside).exact()).isFalse();
  }

  @Test
  void aRecordingInMemoryThatHasWrappedSaysSoAndEndsWithTrueLiveBytes() {
    Path file = folder.resolve("memory.jfr");
    jvm.obey("start r disk=false; hold forgotten 555; churn wrapped 400000; stop r %s", file);

    Reported report = Cli.analyze(file);
    assertThat(report.warnings()).containsOnly("events-missing");
    assertThat(report.messages())
        .contains("disk=true")
        .containsPattern("up to [0-9,]{7,} events between");
    assertThat(report.figure("forgotten", "host", "live")).isEqualTo(555);
    assertThat(report.figure("wrapped", "host", "live")).isZero();
    assertThat(report.json().findValues("initial")).isEmpty();
  }

  @Test
  void aRecordingInMemoryThatHasNotWrappedIsExact() {
    Path file = folder.resolve("memory.jfr");
    jvm.obey("start r disk=false; churn fits 100; stop r %s", file);

    Reported report = Cli.analyze(file);
    assertThat(report.warnings()).isEmpty();
    assertThat(report.figure("fits", "host", "allocations")).isEqualTo(100);
  }
}
