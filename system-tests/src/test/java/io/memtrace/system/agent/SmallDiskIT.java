package io.memtrace.system.agent;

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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** JFR ends a JVM whose repository it cannot write to. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "they mount a tmpfs")
@Tag("slow")
class SmallDiskIT {
  /** Their full recording would take over 100 MB. */
  private static final int EVENTS = 5_000_000;

  @TempDir Path folder;
  private Path disk;
  private Path recording;

  @BeforeEach
  void makeAMountPoint() throws IOException {
    disk = Files.createDirectory(folder.resolve("disk"));
    recording = folder.resolve("kept.jfr");
  }

  @Test
  void aRunThatWouldFillTheDiskGoesOnWithTotalsAndIsNotCalledExact() {
    Outcome outcome = onDiskOf("64m", run(filling("events", EVENTS))).expect(0);

    assertThat(outcome.err())
        .contains(disk.toString(), "only totals", "ran short of temporary disk", "NOT EXACT");
    Reported report = Cli.analyze(recording);
    assertThat(report.warnings()).contains("totals-only").doesNotContain("damaged");
    assertThat(report.figure("FillingProgram.keep", "host", "live")).isEqualTo(7001);
  }

  @Test
  void whereAnotherRecordingKeepsTheCallsOnTheStartIsDroppedAndNotClaimed() {
    String full = Jvm.settings("stacks");
    Jvm jvm =
        filling("events", 2 * EVENTS).recording(folder.resolve("theirs.jfr"), full, "maxsize=1m");
    onDiskOf("128m", run(jvm)).expect(0);

    assertThat(Cli.analyze(recording).json().get("from_start").asBoolean()).isFalse();
  }

  @Test
  void theAgentsOwnRecordingSparesTheDiskToo() {
    Outcome outcome = onDiskOf("64m", recorded(filling("events", EVENTS))).expect(0);

    assertThat(outcome.err()).contains("only totals");
    assertThat(Cli.analyze(recording).warnings()).contains("totals-only");
  }

  @Test
  void noRecordingStartsOnADiskThatIsFullAlready() {
    Outcome outcome = onDiskOf("16k", recorded(filling("events", 2))).expect(0);

    assertThat(outcome.err()).contains("is not recorded", disk.toString());
  }

  @Test
  void theRepositoryThatTheUserChoseIsTheOneThatCounts() {
    Jvm jvm = filling("events", 2).flags("-XX:FlightRecorderOptions:repository=" + folder);
    onDiskOf("16k", recorded(jvm)).expect(0);

    assertThat(Cli.analyze(recording).exact()).isTrue();
  }

  @Test
  void theRecordingEndsBeforeAProgramThatFillsTheDiskInStepsAndIsNotCalledExact() {
    Outcome outcome = onDiskOf("64m", run(filling("steps", disk))).expect(0);

    assertThat(outcome.err()).contains("the recording ends here", "NOT EXACT");
    assertThat(Cli.analyze(recording).figure("FillingProgram.keep", "host", "live"))
        .isEqualTo(7001);
  }

  @Test
  void aRecordingThatWouldPassForExactIsNotEndedEarly() {
    String full = Jvm.settings("full");
    onDiskOf("64m", run(filling("nearly", disk).recording(folder.resolve("theirs.jfr"), full)))
        .expect(0);

    assertThat(Cli.analyze(recording).figure("FillingProgram.keep", "host", "live"))
        .isEqualTo(7001);
  }

  @Test
  void aDiskThatTheProgramFilledIsNamedAsTheCauseOfItsEnd() {
    Outcome outcome = onDiskOf("64m", run(filling("abruptly", disk)));

    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.err()).contains(disk + " is full").doesNotContain("was killed or halted");
  }

  @Test
  void attachEndsItsRecordingBeforeTheDiskIsFull() {
    Jvm busy =
        Jvm.withoutLibrary(FillingProgram.class)
            .flags("-javaagent:" + Traced.AGENT, "-XX:+StartAttachListener")
            .arguments("events", Integer.MAX_VALUE);
    try (Child jvm = Child.start(Namespaces.withOwnTmp("64m", busy.command()), Map.of())) {
      jvm.awaitOutput("ready");
      List<String> attach = Cli.command("attach", jvm.pid(), "--full", "--duration", "2m");

      assertThat(Child.run(Namespaces.inside(jvm, attach)).expect(0).err())
          .contains("/tmp is filling up");
      assertThat(jvm.process().isAlive()).isTrue();
    }
  }

  private Jvm filling(Object... arguments) {
    return Jvm.withoutLibrary(FillingProgram.class)
        .flags("-Djava.io.tmpdir=" + disk, "-XX:-CreateCoredumpOnCrash")
        .arguments(arguments);
  }

  private List<String> recorded(Jvm jvm) {
    return jvm.flags("-javaagent:" + Traced.AGENT + "=recording=" + recording).command();
  }

  private List<String> run(Jvm jvm) {
    List<String> command =
        new ArrayList<>(
            Cli.command(
                "run", "--recording", recording, "--scope", "*.FillingProgram::keep", "--"));
    command.add(1, "-Djava.io.tmpdir=" + disk);
    command.addAll(jvm.command());
    return command;
  }

  private Outcome onDiskOf(String size, List<String> command) {
    String mount = "mount -t tmpfs -o size=%s tmpfs '%s'".formatted(size, disk);
    try (Child child = Child.startIn(folder, Namespaces.after(mount, command))) {
      return child.finish();
    }
  }
}
