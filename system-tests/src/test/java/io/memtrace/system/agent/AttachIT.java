package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "they need signals and /proc")
class AttachIT {
  private static final String NONE = "No available recordings";

  @TempDir Path folder;

  @Test
  void aLightRecordingShowsMemoryFromBeforeItAndLeavesNothingRunning() throws IOException {
    Path recording = folder.resolve("light.jfr");
    try (Child jvm = ready(underAgent());
        Child attach = attach(jvm, "--duration", "1h", "--recording", recording)) {
      awaitRecording(jvm, attach, "memtrace-light");
      more(jvm, 2);
      attach.process().toHandle().destroy();
      Outcome outcome = attach.finish().expect(0);

      assertThat(outcome.out()).contains("WaitingProgram.hoard", "3.00 MiB");
      assertThat(outcome.err()).contains("--full adds peaks", "interrupted");
      assertThat(recordings(jvm)).contains(NONE);
      assertThat(jvm.finish().expect(0).out().lines()).containsExactly("ready []", "holds 2");
    }
    assertThat(Figures.of(recording).live("(unscoped)")).isEqualTo(1001);
    assertThat(allocations(recording)).isEmpty();
  }

  @Test
  void anotherRecordingGetsWhatItWouldHaveGotUnlessFullIsGiven() throws IOException {
    Path theirs = folder.resolve("theirs.jfr");
    try (Child jvm = ready(underAgent().recording(theirs, "settings=none"))) {
      Outcome light = attachWhileItAllocates(jvm, 2);
      Outcome full = attachWhileItAllocates(jvm, 3, "--full");
      more(jvm, 4);
      jvm.finish().expect(0);

      assertThat(light.out()).contains("WaitingProgram.hoard");
      assertThat(full.err()).contains("--full", "other recordings");
    }
    assertThat(allocations(theirs))
        .filteredOn(event -> event.getLong("bytes") == 1001)
        .extracting(event -> event.getStackTrace() != null)
        .containsExactly(false, true, false);
  }

  @Test
  void aLightRecordingMakesWayForOneThatBeginsDuringIt() {
    try (Child jvm = ready(underAgent());
        Child attach = attach(jvm, "--duration", "1h")) {
      awaitRecording(jvm, attach, "memtrace-light");
      Child.run(Jvm.tool("jcmd", jvm.pid(), "JFR.start", "name=theirs", "settings=none")).expect(0);

      assertThat(attach.finish().expect(0).err()).contains("ended early");
      assertThat(recordings(jvm)).contains("theirs").doesNotContain("memtrace");
      jvm.finish();
    }
  }

  @Test
  void theJvmHasATimeLimitOfItsOwnInCaseMemtraceIsKilled() throws IOException {
    try (Child jvm = ready(underAgent());
        Child attach = attach(jvm, "--duration", "1h")) {
      awaitRecording(jvm, attach, "memtrace-light");
      attach.kill();
      String running = recordings(jvm);

      assertThat(running).contains("duration=3603s");
      String name = running.replaceFirst("(?s).*(memtrace-attach-\\d+).*", "$1");
      jvm.finish().expect(0);
      Path left = Path.of("/tmp", name);
      Path recording =
          Files.move(left.resolve("memtrace-" + jvm.pid() + ".jfr"), folder.resolve("left.jfr"));
      Files.delete(left.resolve("light.jfc"));
      Files.delete(left);
      assertThat(Figures.of(recording).live("WaitingProgram.hoard")).isEqualTo(3 << 20);
    }
  }

  @Test
  void aJvmThatExitsMeanwhileIsStillReported() {
    try (Child jvm = ready(underAgent().flags("-Xrs"));
        Child attach = attach(jvm, "--duration", "1h")) {
      awaitRecording(jvm, attach, "memtrace-light");
      jvm.finish().expect(0);

      assertThat(attach.finish().expect(0).out()).contains("WaitingProgram.hoard");
    }
  }

  @Test
  void aJvmWithoutMemtraceOrOneOfItsThreadsGetsAClearMessage() throws IOException {
    try (Child jvm = ready(Jvm.withoutLibrary(WaitingProgram.class));
        Stream<Path> threads = Files.list(Path.of("/proc/" + jvm.pid() + "/task"))) {
      long thread =
          threads
              .mapToLong(task -> Long.parseLong(task.getFileName().toString()))
              .filter(id -> id != jvm.pid())
              .min()
              .orElseThrow();

      assertThat(Cli.run("attach", thread).expect(3).err()).contains("is a thread", "" + jvm.pid());
      assertThat(Child.run(Cli.command("attach", jvm.pid())).expect(3).err())
          .contains("no memtrace events", "--load");
      assertThat(jvm.finish().expect(0).out().lines()).containsExactly("ready []");
    }
  }

  @Test
  void aProcessThatIsNoJvmIsNeverSignalledAndOneThatHasEndedIsNamed() {
    try (Child shell =
        Child.start(List.of("sh", "-c", "trap 'echo signalled' QUIT; echo ready; cat"), Map.of())) {
      shell.awaitOutput("ready");

      assertThat(Cli.run("attach", shell.pid()).expect(3).err()).contains("is not a JVM");
      assertThat(shell.finish().expect(0).out().lines()).containsExactly("ready");
      assertThat(Cli.run("attach", shell.pid()).expect(3).err())
          .contains("there is no process " + shell.pid());
    }
  }

  private Outcome attachWhileItAllocates(Child jvm, int held, Object... options) {
    try (Child attach =
        attach(jvm, Stream.concat(Stream.of("--duration", "1h"), Stream.of(options)).toArray())) {
      awaitRecording(jvm, attach, "memtrace-attach");
      more(jvm, held);
      attach.process().toHandle().destroy();
      return attach.finish().expect(0);
    }
  }

  private static Child attach(Child jvm, Object... options) {
    List<String> command = new ArrayList<>(Cli.command("attach", jvm.pid()));
    Stream.of(options).map(String::valueOf).forEach(command::add);
    return Child.start(command, Map.of());
  }

  private static Jvm underAgent() {
    return Jvm.withoutLibrary(WaitingProgram.class)
        .flags("-javaagent:" + Traced.AGENT + "=scope=*.WaitingProgram::hoard");
  }

  /** With its listener started, two tools that attach at once cannot make it print its threads. */
  private static Child ready(Jvm jvm) {
    Child child = jvm.flags("-XX:+StartAttachListener").start();
    child.awaitOutput("ready");
    return child;
  }

  private static void more(Child jvm, int held) {
    jvm.say("more");
    jvm.awaitOutput("holds " + held);
  }

  private static void awaitRecording(Child jvm, Child attach, String name) {
    Child.await(
        name,
        () -> {
          if (!attach.process().isAlive()) {
            throw new AssertionError("ended too soon: " + attach.finish());
          }
          return recordings(jvm)
              .lines()
              .anyMatch(line -> line.contains(name) && line.contains("(running)"));
        });
  }

  private static String recordings(Child jvm) {
    return Child.run(Jvm.tool("jcmd", jvm.pid(), "JFR.check")).expect(0).out();
  }

  private static List<RecordedEvent> allocations(Path recording) throws IOException {
    return RecordingFile.readAllEvents(recording).stream()
        .filter(event -> event.getEventType().getName().equals("memtrace.Allocation"))
        .toList();
  }
}
