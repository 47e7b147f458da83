package io.memtrace.system.harm;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can go wrong only once in a JVM, and so has no place in {@link TortureIT}. */
@Tag("slow")
class HarmIT {
  private static final String AGENT = "-javaagent:" + Traced.AGENT;
  private static final String[] SMALL = {"-Xmx16m", "-XX:+UseSerialGC", "-Xss300k"};

  @TempDir Path folder;

  @ParameterizedTest(name = "memtrace first: {0}")
  @ValueSource(booleans = {true, false})
  void besideAnAgentThatAllocatesForEachClassTheJvmStartsAndTheRecordingIsSound(boolean first)
      throws IOException {
    String other = Jvm.agentOf(OtherAgent.class, folder) + "=" + folder.resolve("scratch");
    Path file = folder.resolve("beside.jfr");
    Outcome outcome =
        Jvm.withoutLibrary(OtherAgent.class)
            .flags("-Djdk.nio.maxCachedBufferSize=0", first ? AGENT : other, first ? other : AGENT)
            .recording(file)
            .run();

    assertThat(outcome.expect(0).out()).contains("reached main");
    Child.run(Jvm.tool("jfr", "print", "--events", "memtrace.*", file)).expect(0);
    Reported report = Cli.analyze(file);
    assertThat(report.warnings())
        .as(report.messages())
        .containsExactly("reports-lost", "events-missing");
  }

  @Test
  void buffersThatAreCleanedWithAFullHeapEndNeitherTheJvmNorItsCleaning() {
    Outcome outcome = Jvm.withoutLibrary(Starved.Cleaning.class).flags(SMALL).flags(AGENT).run();

    assertThat(outcome).isEqualTo(new Outcome(0, "all cleaned" + System.lineSeparator(), ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"heap", "stack"})
  void theLibraryAndJfrRecoverFromAFirstCallThatHadNoRoom(String full) {
    Path file = folder.resolve("late.jfr");
    Outcome outcome =
        Jvm.of(Starved.FirstCall.class).flags(SMALL).flags("-Dlate=" + file).arguments(full).run();

    assertThat(outcome.expect(0).out().strip()).isEqualTo("1001");
    assertThat(Cli.analyze(file).figure("later", "live")).isEqualTo(1001);
  }

  @ParameterizedTest(name = "before the others: {0}")
  @ValueSource(booleans = {true, false})
  void aLibraryIsNeverHalfJoinedWhenOneOfItsClassesLoadsWithNoRoom(boolean first) {
    Outcome outcome =
        Jvm.of(Starved.EdgeLoading.class).flags(SMALL).flags(AGENT).arguments(first).run();

    assertThat(outcome.expect(0).out().strip()).isEqualTo("Observation");
  }

  @Test
  void overflowsInsideReportsCostTheProgramNoneOfItsOwnEvents() throws IOException {
    Path file = folder.resolve("own.jfr");
    Jvm.withoutLibrary(Starved.Overflowing.class)
        .optimized()
        .flags(SMALL)
        .flags(AGENT)
        .recording(file)
        .run()
        .expect(0);

    assertThat(RecordingFile.readAllEvents(file))
        .filteredOn(event -> event.getEventType().getName().equals("test.Own"))
        .hasSize(2);
  }

  @Test
  void lossesReachTheDiskWithoutAClosingCheckpoint() {
    Path repository = folder.resolve("repository");
    Jvm jvm =
        Jvm.withoutLibrary(Starved.Overflowing.class)
            .flags(SMALL)
            .flags(AGENT, "-XX:FlightRecorderOptions:repository=" + repository)
            .recording(folder.resolve("unwritten.jfr"));
    try (Child child = jvm.start()) {
      child.awaitOutput("recovered");
      Child.await(
          "the warning", () -> Cli.run("analyze", repository).out().contains("[reports-lost]"));
      child.kill();
    }

    assertThat(Cli.analyze(repository).warnings()).contains("reports-lost", "unfinished-chunk");
  }

  @Test
  void anotherAgentsMethodsOpenNoScopesAndSoLoseNone() throws IOException {
    Path file = folder.resolve("patterns.jfr");
    Jvm.withoutLibrary(OtherAgent.class)
        .flags(AGENT + "=scope=*.OtherAgent::*,recording=" + file)
        .flags(Jvm.agentOf(OtherAgent.class, folder))
        .run()
        .expect(0);

    assertThat(Cli.analyze(file).paths()).containsKey("OtherAgent.main");
    assertThat(Cli.analyze(file).warnings()).isEmpty();
  }

  @ParameterizedTest(name = "recording: {0}")
  @ValueSource(booleans = {true, false})
  void hooksLoadNoClass(boolean recording) {
    List<String> without = loadedByFirstHooks(recording);

    assertThat(loadedByFirstHooks(recording, AGENT + "=scope=*.FirstHooks::aScope*"))
        .isSubsetOf(without);
  }

  @Test
  void aRecordingFromTheCommandLineReachesBackToTheStart() {
    Path file = folder.resolve("start.jfr");
    Jvm.withoutLibrary(FirstHooks.class).flags(AGENT).recording(file).run().expect(0);

    assertThat(Cli.analyze(file).json().get("from_start").asBoolean()).isTrue();
    Cli.run("check", file, "--max", "peak=1MiB").expect(0);
  }

  @Test
  void withNoRecordingTheSecurityPropertiesThatMainNamesAreRead() throws IOException {
    Path file = Files.writeString(folder.resolve("own.security"), "own.key=read");

    assertThat(Jvm.withoutLibrary(OwnSecurity.class).flags(AGENT).arguments(file).run().out())
        .startsWith("read");
  }

  public static final class OwnSecurity {
    public static void main(String[] args) {
      System.setProperty("java.security.properties", args[0]);
      System.out.println(Security.getProperty("own.key"));
    }
  }

  /** By the program's thread. Method handles spin classes as they get hot, which are left out. */
  private List<String> loadedByFirstHooks(boolean recording, String... flags) {
    Jvm jvm = Jvm.withoutLibrary(FirstHooks.class).flags(flags).flags("-Xlog:class+load::tid");
    if (recording) {
      jvm.recording(folder.resolve("hooks.jfr"), "+memtrace.Allocation#stackTrace=true");
    }
    List<String[]> loaded =
        jvm.run()
            .expect(0)
            .out()
            .lines()
            .dropWhile(line -> !line.equals("begin"))
            .takeWhile(line -> !line.equals("end"))
            .skip(1)
            .map(line -> line.split("]? +", -1))
            .toList();
    String thread =
        loaded.stream()
            .filter(words -> words[1].endsWith("FirstHooks$Marker"))
            .findFirst()
            .orElseThrow()[0];
    return loaded.stream()
        .filter(words -> words[0].equals(thread))
        .map(words -> words[1])
        .filter(name -> !name.startsWith("java.lang.invoke.LambdaForm$"))
        .toList();
  }
}
