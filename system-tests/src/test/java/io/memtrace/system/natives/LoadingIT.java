package io.memtrace.system.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.system.agent.Namespaces;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.zip.Deflater;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the agent gets its native library into a JVM, and what happens where it cannot. */
@Tag("slow")
class LoadingIT {
  @TempDir Path folder;

  static final class Program {
    static final List<Object> KEPT = List.of(ByteBuffer.allocateDirect(70_001), new Deflater());

    private Program() {}

    public static void main(String[] args) throws ReflectiveOperationException {
      if (Runtime.version().feature() >= 22) {
        Object module = Program.class.getModule();
        System.out.print(Module.class.getMethod("isNativeAccessEnabled").invoke(module));
      }
    }
  }

  /** Ends once the agent's thread waits in Java, and prints what the program sees of it. */
  static final class Threads {
    private Threads() {}

    public static void main(String[] args) {
      Thread watcher =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().equals("memtrace native"))
              .findFirst()
              .orElseThrow();
      while (watcher.getState() != Thread.State.TIMED_WAITING) {
        Thread.onSpinWait();
      }
      System.out.print(watcher.isDaemon() + " " + Thread.activeCount());
    }
  }

  @BeforeAll
  static void needsTheLibrary() {
    Machine.requireNativeLibrary();
  }

  @Test
  void itLoadsInSilenceLeavesNoFileAndGivesTheProgramNoNativeAccess() throws IOException {
    Path open = Files.createDirectory(folder.resolve("open to all"));
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));

    Outcome outcome = program("unpack=" + open).run().expect(0);

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).isEqualTo(Runtime.version().feature() >= 22 ? "false" : "");
    assertThat(open).isEmptyDirectory();
    assertThat(report().figure("native:malloc", "live")).isGreaterThan(250_000);
  }

  @Test
  void itsThreadIsNotCountedAsTheProgramsAndDoesNotHoldUpTheExit() {
    Jvm jvm = Jvm.withoutLibrary(Threads.class).flags("-javaagent:" + Traced.AGENT);

    assertThat(jvm.run().expect(0).out()).isEqualTo("true 1");
  }

  @Test
  void runPrintsNoWarningAboutNativeAccess() {
    List<String> command = Cli.command("run", "--");
    command.addAll(Jvm.withoutLibrary(Program.class).command());

    Outcome outcome = Child.run(command).expect(0);

    assertThat(outcome.out() + outcome.err()).contains("native:malloc").doesNotContain("WARNING");
  }

  @Test
  void turnedOffItIsNeitherLoadedNorMentioned() {
    assertThat(program("native=off,unpack=/missing").run().expect(0).err()).isEmpty();

    assertThat(report().json().get("spaces").fieldNames()).toIterable().containsExactly("host");
    assertThat(report().warnings()).isEmpty();
  }

  @Test
  void underRunItIsTurnedOffByTheOptionOrByTheProgramsOwnFlag() {
    Path file = folder.resolve("run.jfr");
    Jvm plain = Jvm.withoutLibrary(Program.class);
    List<String> byOption = Cli.command("run", "--recording", file, "--agent", "native=off", "--");
    byOption.addAll(plain.command());
    List<String> byFlag = Cli.command("run", "--recording", file, "--");
    byFlag.addAll(plain.flags("-javaagent:" + Traced.AGENT + "=native=off").command());

    for (List<String> command : List.of(byOption, byFlag)) {
      assertThat(Child.run(command).expect(0).err()).doesNotContain("ignored");
      assertThat(report().json().get("spaces").fieldNames()).toIterable().containsExactly("host");
    }
  }

  @Test
  void aMissingFolderIsNamed() {
    assertRestWorks(program("unpack=/missing").run(), "from /missing", "unpack=FOLDER");
  }

  @Test
  void aNoexecFolderIsNamedAndLeftEmpty() throws IOException {
    Path noexec = Files.createDirectory(folder.resolve("noexec"));
    String mount = "mount --bind '%1$s' '%1$s'; mount -o remount,bind,noexec '%1$s'";

    Outcome outcome =
        Child.run(Namespaces.after(mount.formatted(noexec), program("unpack=" + noexec).command()));

    assertRestWorks(outcome, "from " + noexec, "noexec");
    assertThat(noexec).isEmptyDirectory();
  }

  @Test
  void anotherProcessorIsNamed() {
    assertRestWorks(program("").flags("-Dos.arch=riscv64").run(), "riscv64", "aarch64");
  }

  @Test
  void aJarWithoutTheLibrarySaysSo() throws IOException {
    Path jar = Files.copy(Traced.AGENT, folder.resolve("memtrace-agent.jar"));
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      Files.deleteIfExists(entries.getPath("io/memtrace/agent/natives/libmemtrace-x86_64.so"));
      Files.deleteIfExists(entries.getPath("io/memtrace/agent/natives/libmemtrace-aarch64.so"));
    }

    assertRestWorks(program(jar, "").run(), "this jar lacks", "jar");
  }

  @Test
  void aJvmThatDeniesNativeAccessIsObeyedUntilItsFlagAllowsIt() {
    assumeTrue(Runtime.version().feature() >= 24, "older JDKs cannot deny it");
    Jvm jvm = program("").flags("--illegal-native-access=deny");
    assertRestWorks(jvm.run(), "denies native access", "--enable-native-access=ALL-UNNAMED");

    assertThat(jvm.flags("--enable-native-access=ALL-UNNAMED").run().expect(0).err()).isEmpty();
    assertThat(report().figure("native:malloc", "live")).isGreaterThan(250_000);
  }

  private void assertRestWorks(Outcome outcome, String cause, String inBoth) {
    assertThat(outcome.expect(0).err()).hasLineCount(1).contains("not tracked", cause, inBoth);
    Reported report = report();
    assertThat(report.json().get("spaces").fieldNames()).toIterable().containsExactly("host");
    assertThat(report.figure("host", "live")).isGreaterThanOrEqualTo(70_001);
    assertThat(report.exact()).isTrue();
    assertThat(report.json().get("from_start").asBoolean()).isTrue();
    assertThat(report.warnings()).containsExactly("not-tracked");
    assertThat(report.messages()).contains(inBoth);
  }

  private Jvm program(String options) {
    return program(Traced.AGENT, options);
  }

  private Jvm program(Path agent, String options) {
    String recording = "recording=" + folder.resolve("run.jfr");
    return Jvm.withoutLibrary(Program.class)
        .flags("-javaagent:" + agent + "=" + recording + "," + options);
  }

  private Reported report() {
    return Cli.analyze(folder.resolve("run.jfr"));
  }
}
