package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckIT {
  private static final Path RELEASED =
      Jvm.projectFile("system-tests/src/test/resources/budgets/0.1.0.json");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "--space host, peak, 81",
    "--space host, live, 41",
    "--space device:0, allocations, 2",
    "--space device:*, allocated, 1200",
    "--path run, peak, 81",
    "--path run/*, block_peak, 60",
    "--path run/b, retained, 40",
    "--path run/b, at_peak, 40",
    "--path run, frees, 2",
    "--path run --space host, delta, 41",
    "--path ** --space host, hwm, 81",
    "--path solve/step --space device:0, hwm, 1200",
    "--path **/step, calls, 10",
    "--path solve, host_to_device.bytes, 4000",
    "--path solve, HOST_TO_DEVICE.calls, 10",
    "--path (unscoped), peak, 9",
    "--allow-partial, copied, 4000"
  })
  void aValuePassesAtItsLimitAndFailsOneBelow(String where, String figure, long value) {
    check(Recorded.job(), where + " --max " + figure + "=" + value).expect(0);
    assertThat(
            check(Recorded.job(), where + " --max " + figure + "=" + (value - 1)).expect(1).out())
        .contains("OVER", Long.toString(value), Long.toString(value - 1));
  }

  @Test
  void aPathThatNeverUsedASpaceOrADirectionHasNothingThere() {
    check(
            Recorded.job(),
            "--path solve/step --max allocations=0 peak=0 retained=0 device_to_host.calls=0")
        .expect(0);
  }

  @Test
  void everyOffenderIsNamedAndNoOther() {
    assertThat(check(Recorded.job(), "--path run/* --max peak=40").expect(1).out())
        .isEqualTo(
            """
            OVER    run/a in host: peak is 60 B, limit 40 B
            OVER    run/c in host: peak is 41 B, limit 40 B
            Failed: 1 of 1 limit exceeded.
            """);
  }

  @Test
  void everyProcessIsTestedAndAGlobNeedsToMatchInOneOnly() {
    String both = Recorded.changedJob() + " ";
    long pid = Cli.analyze(Recorded.changedJob()).json().get("pid").asLong();
    assertThat(check(Recorded.job(), both + "--path run/a --max peak=60").expect(1).out())
        .contains("(pid " + pid + "), run/a in host: peak is 75 B");
    check(Recorded.job(), both + "--path run/c --max peak=41").expect(0);
    check(Recorded.job(), both + "--path run/c --max peak=41 --pid " + pid).expect(2);
  }

  @Test
  void limitsMayComeBeforeTheRecordingAndHaveTheirUnitApart() {
    Cli.run("check", "--max", "peak=2", "KiB", "live=2k", Recorded.job()).expect(0);
  }

  @Test
  void readingsAreTestedWhereEveryCallHasThem() {
    check(Recorded.job(), "--path solve/* --max heap_allocated=1g").expect(0);
    if (Cli.analyze(Recorded.job()).path("run").has("cpu_hwm")) {
      check(Recorded.job(), "--max cpu_hwm=1m").expect(1);
      check(Recorded.job(), "--max cpu_hwm=1t").expect(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --path step --max peak=1g | try '**/step'
          --path misspelt --max peak=1g | The recording has: run, solve
          --space device:7 --max peak=1g | no space 'device:7'
          --space managed --max copied=1g | no space 'managed'
          --max paek=1g | no figure 'paek'
          --max peak | FIGURE=LIMIT
          --path (unscoped) --max calls=1 | outside any scope
          --max peak=1g --from 1h | no recorded time
          --path run | give a limit
          --max | needs a limit
          --max peak=1g --budget b.json | not both
          --budget missing.json | missing.json: no such file
          """)
  void aTestOfNothingIsWrongUsage(String arguments, String message) {
    Outcome outcome = check(Recorded.job(), arguments).expect(2);
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          late | --max peak=1g | --allow-partial
          late | --max peak=1 | exceeds 1 of 1 limit even so
          ring | --max peak=1g | --allow-partial
          light | --allow-partial --max live=1g | not exact (totals-only)
          light | --allow-partial --max peak=1g | peak is not in a light recording
          late | --allow-partial --path cache --max hwm=1g | no call of it began
          crowded | --allow-partial --path users --max cpu_delta=1g | read for 0 of 1 call
          crowded | --allow-partial --path users/user-* --max calls=1 | users/(other)
          job | --path never* --max heap_allocated=1g | read for 0 of 1 call
          job | --path solve/step --max gpu_delta=1g | read for 0 of 10 calls
          """)
  void seeingTooLittleIsNoPass(String recording, String arguments, String message) {
    Path file = recording.equals("job") ? Recorded.job() : Recorded.server(recording);
    assertThat(check(file, arguments).expect(4).out()).contains(message, "Not passed");
  }

  @Test
  void whatTheLibraryMergedIntoAnotherPathOrSpaceIsNoPass() {
    Path crowd = folder.resolve("crowd.jfr");
    Jvm.of(Crowd.class).arguments(crowd).run().expect(0);

    assertThat(check(crowd, "--allow-partial --path step --max allocations=0").expect(4).out())
        .contains("step in pool-1: allocations may have been counted for (other)");
    assertThat(check(crowd, "--allow-partial --space pool-* --max live=10").expect(4).out())
        .contains("the space (other): live is not known");
    check(crowd, "--allow-partial --space pool-1 --max live=10").expect(0);
    check(crowd, "--allow-partial --path step --max calls=1").expect(0);
  }

  @Test
  void aRecordingWithNoAllocationAtAllPassesWithANote() {
    Path idle = folder.resolve("idle.jfr");
    Jvm.of(Idle.class).recording(idle).run().expect(0);

    assertThat(check(idle, "--max live=0").expect(0).out()).contains("No allocation was reported");
    check(idle, "--space host --max live=0").expect(2);
    check(idle, "--path ** --max live=0").expect(2);
    assertThat(check(idle, "--from 1ms --max live=0").expect(2).err()).contains("nothing happened");
  }

  /** Starts the library, and reports nothing that counts. */
  static final class Idle {
    public static void main(String[] arguments) throws InterruptedException {
      Memtrace.freedAt(Space.HOST, 4096);
      Thread.sleep(10);
    }
  }

  @Test
  void aLateRecordingPassesWhenThatIsAllowedButADamagedOneNever() throws IOException {
    check(Recorded.server("late"), "--allow-partial --max peak=1g").expect(0);
    byte[] bytes = Files.readAllBytes(Recorded.changedJob());
    Path cut = Files.write(folder.resolve("cut.jfr"), Arrays.copyOf(bytes, 100));
    check(Recorded.job(), cut + " --allow-partial --max peak=1g").expect(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aReleasedBudgetFileIsReadAlsoAsWindowsSavesIt(String encoding) throws IOException {
    Path saved = folder.resolve("budgets.json");
    Files.write(
        saved, ("\ufeff" + Files.readString(RELEASED).replace("\n", "\r\n")).getBytes(encoding));
    assertThat(Cli.run("check", Recorded.job(), "--budget", saved).expect(0).out())
        .contains("Passed: 18 limits kept.", "(1536 B)", "(5000 B)", "(4096 B)");
    assertThat(Cli.run("check", Recorded.changedJob(), "--budget", RELEASED).expect(1).out())
        .contains("OVER    solve/step: host_to_device.bytes is 4.00 KiB (4100 B)");
  }

  @Test
  void aBudgetFileThatIsNotUnderstoodIsWrongUsage() throws IOException {
    Path file = Files.writeString(folder.resolve("budgets.json"), "{}");

    assertThat(Cli.run("check", Recorded.job(), "--budget", file).expect(2).err())
        .contains(file.toString(), "no budget");
  }

  private static Outcome check(Path recording, String arguments) {
    return Cli.run(
        Stream.concat(Stream.of("check", recording), Stream.of(arguments.split(" ", -1)))
            .toArray());
  }
}
