package io.memtrace.system.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(
    value = {OS.LINUX, OS.MAC},
    disabledReason = "they need sh and signals")
@Tag("slow")
class RunIT {
  private static final String HOARD = "*.WaitingProgram::hoard";

  @TempDir Path folder;
  private Path temporary;
  private Path recording;

  @BeforeEach
  void makeATemporaryFolderWithAnAwkwardName() throws IOException {
    temporary = Files.createDirectory(folder.resolve("it's temporary"));
    recording = folder.resolve("run.jfr");
  }

  @Test
  void theProgramKeepsItsArgumentsStreamsAndStatusAndTheReportGoesToStandardError()
      throws IOException {
    String atFile = "@" + Files.writeString(folder.resolve("words"), "expanded");
    Jvm jvm = program().arguments("--help", "-o", atFile, "--", "two words");
    try (Child run =
        start(
            Map.of("JAVA_TOOL_OPTIONS", "-Dtheirs=kept"),
            jvm.command(),
            "--agent",
            "buffers=nio")) {
      run.say("more");
      run.say("7");
      Outcome outcome = run.finish().expect(7);

      assertThat(outcome.out().lines())
          .containsExactly("ready [--help, -o, " + atFile + ", --, two words]", "holds 2");
      assertThat(outcome.err())
          .contains("-Dtheirs=kept ", "WaitingProgram.hoard", "3.00 MiB", "Space nio");
      assertThat(temporary).isEmptyDirectory();
    }
  }

  @Test
  void aProgramWithNoScopesGetsWholeStacksWithoutMemtracesFrames() throws IOException {
    Path report = folder.resolve("stacks.folded");
    try (Child run = start(Map.of(), program().command(), "-o", report)) {
      run.finish().expect(0);
    }

    assertThat(Files.readAllLines(report))
        .singleElement()
        .asString()
        .contains("WaitingProgram.main", "WaitingProgram.hoard")
        .doesNotContain("io.memtrace.agent", "HostHooks", "Tracker")
        .endsWith("allocateMemory " + (3 << 20));
  }

  @Test
  void eachJvmOfAScriptIsAProcessInTheOneRecording() {
    String java = inShell(program());
    try (Child run =
        start(
            Map.of(),
            List.of("sh", "-c", java + "; " + java + "; exit 3"),
            "--recording",
            recording)) {
      run.finish().expect(3);
    }

    assertThat(Cli.processes(recording))
        .hasSize(2)
        .allMatch(Reported::exact)
        .allMatch(process -> process.figure("host", "live") == 3 << 20);
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143, ; exit 0", "HUP, 129, ''"})
  void aSignalReachesTheJvmAlsoUnderAScriptAndItsRecordingIsWhole(
      String signal, int status, String rest) {
    assumeTrue(
        Child.run(List.of("sh", "-c", "kill -s " + signal + " $$")).status() == status,
        "the tests were started with this signal ignored, as by nohup");
    String script = (rest.isEmpty() ? "exec " : "") + inShell(program()) + rest;
    try (Child run =
        start(Map.of(), List.of("sh", "-c", script), "--recording", recording, "--scope", HOARD)) {
      run.awaitOutput("ready");
      Child.run(List.of("sh", "-c", "kill -s " + signal + " " + run.pid())).expect(0);
      Child.await("its end", () -> !run.process().isAlive());
      run.finish().expect(status);
    }

    Figures figures = Figures.of(recording);
    assertThat(figures.live("WaitingProgram.hoard")).isEqualTo(3 << 20);
    assertThat(figures.process().exact()).isTrue();
  }

  @Test
  void aKilledProgramIsReportedFromItsRepositoryAndTheRecordingIsKept() {
    Path repository = folder.resolve("repository");
    Jvm jvm = program().flags("-XX:FlightRecorderOptions:repository=" + repository);
    try (Child run = start(Map.of(), jvm.command(), "--scope", HOARD)) {
      run.awaitOutput("ready");
      Child.await("a flush", () -> hasFlushed(repository));
      run.process().children().forEach(ProcessHandle::destroyForcibly);
      Outcome outcome = run.finish().expect(137);

      List<Path> kept = filesUnder(temporary);
      assertThat(kept).hasSize(1);
      assertThat(outcome.err())
          .contains("WaitingProgram.hoard", "was killed", kept.get(0).toString());
      assertThat(Figures.of(kept.get(0)).live("WaitingProgram.hoard")).isEqualTo(3 << 20);
      assertThat(filesUnder(repository)).as("the repository that the user chose").isNotEmpty();
      assertThat(outcome.err()).contains("repository is left in " + repository);
    }
  }

  @Test
  void aKilledProgramLeavesNoRepositoryInTheTemporaryFolder() {
    Jvm jvm = program().flags("-Djava.io.tmpdir=" + temporary);
    try (Child run = start(Map.of(), jvm.command(), "--recording", recording, "--scope", HOARD)) {
      run.awaitOutput("ready");
      Child.await("a flush", () -> hasFlushed(temporary));
      run.process().children().forEach(ProcessHandle::destroyForcibly);
      run.finish().expect(137);
    }

    assertThat(temporary).isEmptyDirectory();
    assertThat(Figures.of(recording).live("WaitingProgram.hoard")).isEqualTo(3 << 20);
  }

  @Test
  void aCrashThatJfrRecordedToTheEndIsNotSaidToLackAnything() {
    Jvm jvm =
        program()
            .flags("-Djava.io.tmpdir=" + temporary, "-Xmx64m")
            .flags("-XX:+CrashOnOutOfMemoryError", "-XX:-CreateCoredumpOnCrash");
    try (Child run = start(Map.of(), jvm.command(), "--recording", recording)) {
      run.awaitOutput("ready");
      Child.await("a flush", () -> hasFlushed(temporary));
      run.say("exhaust");

      assertThat(run.finish().err()).contains("crashed", ": exact").doesNotContain("missing");
    }
  }

  @Test
  void aProgramThatAllocatesNothingGetsNoAdviceToRecordStacks() {
    Path html = folder.resolve("report.html");
    try (Child text = start(Map.of(), ending("return").command());
        Child page = start(Map.of(), ending("return").command(), "-o", html)) {
      assertThat(text.finish().expect(0).err()).contains(": exact").doesNotContain("stacks");
      page.finish().expect(0);
    }

    assertThat(html).content().contains("<html").doesNotContain("with the stacks settings");
  }

  @ParameterizedTest
  @EnabledOnOs(value = OS.LINUX, disabledReason = "elsewhere Java does not follow the locale")
  @ValueSource(
      strings = {
        "\"$@\" -- echo $e",
        "\"$@\" --scope Caf$e::open -- echo",
        "JAVA_TOOL_OPTIONS=-Dname=$e \"$@\" -- echo"
      })
  void whatTheLocaleWouldGarbleIsRefusedAndPassesInTheLocaleThatIsAdvised(String line) {
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "e=$(printf '\\303\\251'); " + line, "sh"));
    command.addAll(Cli.command("run"));
    try (Child ascii = Child.start(command, Map.of("LC_ALL", "C"));
        Child unicode = Child.start(command, Map.of("LC_ALL", "C.UTF-8"))) {
      Outcome refused = ascii.finish().expect(2);

      assertThat(refused.out()).isEmpty();
      assertThat(refused.err()).contains("LC_ALL=C.UTF-8");
      assertThat(unicode.finish().expect(0).out()).isEqualTo(line.endsWith("$e") ? "é\n" : "\n");
    }
  }

  @Test
  void aProgramThatHaltsAtOnceGetsOneClearMessageAndLeavesNoFileToPuzzleOver() {
    Jvm jvm = ending("halt").flags("-Djava.io.tmpdir=" + temporary);
    try (Child run = start(Map.of(), jvm.command())) {
      String err = run.finish().expect(9).err();
      assumeFalse(err.contains("so its last second"), "the JVM took a second to start");

      assertThat(err.lines())
          .filteredOn(line -> line.startsWith("memtrace:"))
          .singleElement()
          .asString()
          .contains("before JFR first wrote to disk");
      assertThat(temporary).isEmptyDirectory();
    }
  }

  @Test
  void whatAShutdownHookFreesIsNoLeak() {
    try (Child run =
        start(
            Map.of(),
            ending("free").command(),
            "--recording",
            recording,
            "--scope",
            "*.RawMemory::allocate")) {
      run.finish().expect(0);
    }

    assertThat(Figures.of(recording).of("RawMemory.allocate", "host", "allocated", "live"))
        .containsExactly(7001L, 0L);
  }

  @Test
  void aShutdownHookMayStillWaitForTheProgramsOwnRecording() {
    Path theirs = folder.resolve("theirs.jfr");
    try (Child run = start(Map.of(), ending("wait").recording(theirs, "settings=none").command())) {
      assertThat(run.finish().expect(0).err()).contains(": exact");
    }

    assertThat(theirs).isNotEmptyFile();
  }

  @Test
  void anHtmlReportHasTheAllocatingStacks() {
    Path report = folder.resolve("report.html");
    try (Child run = start(Map.of(), program().command(), "-o", report)) {
      run.finish().expect(0);
    }

    assertThat(report).content().contains("<html", "WaitingProgram.hoard");
  }

  @Test
  void aJvmThatOutlivesItsScriptIsLeftRunningWithItsAgent() throws IOException {
    Path out = folder.resolve("out");
    Path pid = folder.resolve("pid");
    String script =
        "%s >'%s' & echo $! >'%s'; until grep -qs ready '%s'; do sleep 0.1; done"
            .formatted(inShell(program().flags("-Ddaemon")), out, pid, out);
    try (Child run = start(Map.of(), List.of("sh", "-c", script))) {
      Outcome outcome = run.finish();
      ProcessHandle daemon =
          ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
      List<Path> left = filesUnder(temporary);
      daemon.destroy();

      assertThat(outcome.expect(0).err()).contains("process " + daemon.pid() + " is still running");
      assertThat(left).anyMatch(file -> file.endsWith("memtrace-agent.jar"));
    }
  }

  @Test
  void aCommandWithNoJvmPassesOnItsStatusAndSaysThatNothingWasRecorded() {
    Outcome withNoDashes =
        Child.run(Cli.command("run", "--recording", recording, "sh", "-c", "exit 5", "-o"));

    assertThat(withNoDashes.expect(5).err()).contains("no JVM");
    assertThat(recording).doesNotExist();
  }

  @Test
  void mistakesAreReportedBeforeTheProgramStarts() {
    assertThat(refused(2, "--scopes", "Loader::load")).contains("Unknown option", "--scopes");
    assertThat(refused(2, "--agent", "buffers")).contains("buffers=SPACE");
    assertThat(refused(2, "--scope", "Loader.load")).contains("CLASS::METHOD");
    assertThat(refused(2, "--recording", recording, "-o", recording)).contains("run.jfr");
    assertThat(refused(3, "--recording", folder.resolve("no/run.jfr"))).contains("run.jfr");
    assertThat(refused(3, "-o", folder.resolve("no/run.txt"))).contains("run.txt");
    try (Child run = start(Map.of(), List.of(folder.resolve("missing").toString()))) {
      assertThat(run.finish().expect(2).err()).contains("cannot start", "missing");
    }
    assertThat(temporary).isEmptyDirectory();
  }

  private String refused(int status, Object... options) {
    Path mark = folder.resolve("started");
    Object[] arguments =
        Stream.of(List.of("run"), List.of(options), List.of("touch", mark))
            .flatMap(List::stream)
            .toArray();
    Outcome outcome = Cli.run(arguments).expect(status);
    assertThat(mark).doesNotExist();
    return outcome.err();
  }

  private Child start(Map<String, String> environment, List<String> program, Object... options) {
    List<String> command = new ArrayList<>(Cli.command("run"));
    command.add(1, "-Djava.io.tmpdir=" + temporary);
    Stream.of(options).map(String::valueOf).forEach(command::add);
    command.add("--");
    command.addAll(program);
    environment.forEach((name, value) -> command.addAll(0, List.of("env", name + "=" + value)));
    return Child.startIn(folder, command);
  }

  private static Jvm program() {
    return Jvm.withoutLibrary(WaitingProgram.class);
  }

  private static Jvm ending(String how) {
    return Jvm.withoutLibrary(EndingProgram.class).arguments(how);
  }

  private static String inShell(Jvm jvm) {
    return jvm.command().stream().collect(Collectors.joining("' '", "'", "'"));
  }

  /** A chunk's header, which is written last, tells how much of the chunk has been flushed. */
  private static boolean hasFlushed(Path repository) {
    try {
      for (Path chunk : filesUnder(repository)) {
        byte[] bytes = Files.readAllBytes(chunk);
        long flushed =
            bytes.length < 16 ? 0 : Math.min(ByteBuffer.wrap(bytes).getLong(8), bytes.length);
        if (new String(bytes, 0, (int) flushed, ISO_8859_1).contains("descend")) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Path> filesUnder(Path root) {
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(Files::isRegularFile).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
