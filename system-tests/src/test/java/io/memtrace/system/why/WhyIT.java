package io.memtrace.system.why;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs the kernel's map")
class WhyIT {
  @TempDir Path folder;

  private static Jvm faulty(String fault) {
    return Jvm.withoutLibrary(Faulty.class).flags("-Xmx32m", "-Xss1m").arguments(fault);
  }

  /** Only the packaged jar may attach. */
  private static Outcome watch(Child jvm) {
    return Child.run(Cli.command(Answer.command(jvm.pid(), "--duration", "500ms"))).expect(0);
  }

  @Test
  void aJvmWithoutMemtraceIsExplainedAsItRunsAndFromItsOwnRecording() throws IOException {
    Path recording = folder.resolve("plain.jfr");
    try (Child jvm =
        faulty("threads").environment("HOSTNAME", "pod-13").recording(recording).start()) {
      jvm.awaitOutput("done");
      Answer live = Answer.parse(watch(jvm).out());

      assertThat(live.largestCause()).isEqualTo("threads");
      assertThat(live.mebibytes("threads")).isBetween(80L, 140L);
      assertThat(live.text("threads", "name")).isEqualTo("pool-N-thread-1");
      assertThat(live.process().get("ended").asText()).isEqualTo("running");
      assertThat(Files.readString(Path.of("/proc/" + jvm.pid() + "/maps")))
          .doesNotContain("libinstrument");
      jvm.finish().expect(0);
    }
    Answer recorded = Answer.of(recording);
    assertThat(recorded.text("threads", "site")).startsWith("Faulty.onThreads:");
    assertThat(recorded.process().get("ended").asText()).isEqualTo("normally");
    assertThat(recorded.process().get("source").asText()).endsWith("plain.jfr");
    assertThat(recorded.process().get("host").asText()).isEqualTo("pod-13");
    assertThat(Cli.run("why", recording).expect(0).out()).endsWith("memtrace run -- java ...\n");
    assertThat(Cli.run("analyze", recording).expect(3).err()).contains("memtrace why");
    Cli.run("why", recording, "--duration", "1s").expect(2);
  }

  @Test
  void aJvmThatTakesNoCommandsIsExplainedFromTheKernelsMap() {
    try (Child jvm = faulty("threads").flags("-XX:+DisableAttachMechanism").start()) {
      jvm.awaitOutput("done");
      Outcome outcome = watch(jvm);

      assertThat(Answer.parse(outcome.out()).largestCause()).isEqualTo("threads");
      assertThat(outcome.err()).contains("only the kernel's map");
      assertThat(jvm.output().lines()).containsExactly("done");
    }
  }

  @Test
  void aJvmWithTheAgentGetsTheFullAnswerAndItsRepositoryTellsOfItsKill() {
    Machine.requireNativeLibrary();
    Path repository = folder.resolve("repository");
    try (Child jvm =
        faulty("deflaters")
            .flags(
                "-javaagent:" + Traced.AGENT, "-XX:FlightRecorderOptions:repository=" + repository)
            .recording(folder.resolve("unwritten.jfr"), Jvm.settings("light"))
            .start()) {
      jvm.awaitOutput("done");

      assertThat(Answer.parse(watch(jvm).out()).text("native", "site"))
          .startsWith("Faulty.deflate:");
      Child.await(
          "a repository that is being written",
          () -> Cli.run(Answer.command(repository)).out().contains("\"ended\":\"running\""));
      jvm.kill();
    }
    Answer killed = Answer.of(repository);
    assertThat(killed.process().get("ended").asText()).isEqualTo("abruptly");
    assertThat(killed.text("native", "site")).startsWith("Faulty.deflate:");
  }

  @Test
  void runOpensWithTheAnswerAndFitsAHundredColumns() {
    Machine.requireNativeLibrary();
    List<String> command = new ArrayList<>(Cli.command("run", "--"));
    command.addAll(faulty("deflaters").command());
    List<String> lines = Child.run(command).expect(0).err().lines().toList();

    List<String> report =
        lines.stream().dropWhile(line -> !line.startsWith("Resident size")).toList();
    assertThat(report).allMatch(line -> line.length() <= 100);
    assertThat(String.join(" ", report.subList(0, 8))).contains("Faulty.deflate:", "end()");
    assertThat(lines.subList(0, lines.size() - report.size()))
        .noneMatch(line -> line.startsWith("process"));
  }

  @Test
  void aRecordingWithNothingOnMemoryIsUnusable() throws IOException {
    Path file = folder.resolve("empty.jfr");
    try (Recording recording = new Recording()) {
      recording.start();
      recording.dump(file);
    }

    assertThat(Cli.run("why", file).expect(3).err()).contains("no event on memory");
  }
}
