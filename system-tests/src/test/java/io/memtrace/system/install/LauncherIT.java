package io.memtrace.system.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.samples.pipeline.ImportPipeline;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs({OS.LINUX, OS.MAC})
class LauncherIT {
  private static final String FROM_OUR_ARCHIVE = "source: shared objects file (top)";

  @TempDir Path folder;
  private Installation installed;

  @BeforeEach
  void install() throws IOException {
    installed = new Installation(folder);
  }

  @Test
  void findsItsJarThroughLinkedFilesAndFolders() throws IOException {
    Path elsewhere = Files.createDirectories(folder.resolve("deep/er"));
    Files.createSymbolicLink(elsewhere.resolve("bin"), installed.launcher.getParent());
    Files.createSymbolicLink(elsewhere.resolve("relative"), Path.of("bin/memtrace"));
    Path link = Files.createSymbolicLink(folder.resolve("mt"), elsewhere.resolve("relative"));

    assertThat(installed.runAs(link, "--version").expect(0).out()).matches("memtrace \\d.*\n");
  }

  @Test
  void copyOfTheScriptAloneSaysToLinkInstead() throws IOException {
    Files.delete(installed.jar);

    assertThat(installed.run().expect(127).err()).hasLineCount(1).contains("Link to bin/memtrace");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17+35", "21.0.4+7-LTS", "26-ea+3", "100"})
  void givesNewEnoughJavaTheOptionsAndTheArgumentsAsTyped(String version) throws IOException {
    installed.pretendJava(version);
    installed.environment.put("MEMTRACE_OPTS", " -Xmx1g  * ");

    assertThat(installed.run("a  b", "", "*", "$HOME").expect(0).out().lines())
        .containsExactly("-Xmx1g", "*", "-jar", "" + installed.jar, "a  b", "", "*", "$HOME");
  }

  @Test
  void choosesOptionsForAnAnalysisOnlyWhereTheUserHasGivenNone() throws IOException {
    installed.pretendJava("17");
    installed.environment.put("XDG_CACHE_HOME", "/dev/null");
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      installed.environment.put(name, "");
    }
    Path small = Files.createFile(folder.resolve("small.jfr"));

    assertThat(installed.run("why", small, "--from", "-1h").out().lines())
        .startsWith("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar");
    assertThat(installed.run("analyze", "-").out().lines())
        .startsWith("-XX:+UseSerialGC")
        .doesNotContain("-XX:TieredStopAtLevel=1");
    assertThat(installed.run("run", "--", "java").out().lines()).startsWith("-jar");

    installed.environment.put("JAVA_TOOL_OPTIONS", "-XX:+UseZGC");
    assertThat(installed.run("why", small).out().lines()).startsWith("-jar");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_452-b09", "9", "11.0.27+6", "16-ea+1"})
  void refusesOlderJavaInOneLine(String version) throws IOException {
    installed.pretendJava(version);

    Outcome outcome = installed.run("--version").expect(126);

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains("is Java " + version + ",", "Java 17");
  }

  @Test
  void saysInOneLineWhereJavaIsMissing() {
    installed.environment.put("JAVA_HOME", folder.toString());
    assertThat(installed.run().expect(127).err()).hasLineCount(1).contains("is " + folder);

    installed.environment.put("JAVA_HOME", "");
    installed.environment.put("PATH", folder.toString());
    assertThat(installed.run().expect(127).err()).hasLineCount(1).contains("no java on the PATH");
  }

  @Test
  void becomesTheJvmSoThatSignalsReachIt() {
    installed.environment.put("MEMTRACE_OPTS", "-Xlog:gc:stdout:pid");

    try (Child waiting = installed.start(installed.launcher, "analyze", "-")) {
      waiting.awaitOutput("[" + waiting.pid() + "]");
    }
  }

  @Test
  void keepsItsOptionsFromTheProgramThatItRunsAndPassesOnTheStatus() {
    installed.environment.put("MEMTRACE_OPTS", "-Dfor.memtrace=only");

    Outcome outcome = installed.run("run", "--", "sh", "-c", "env; exit 7").expect(7);

    assertThat(outcome.out().lines().filter(line -> line.contains("for.memtrace")))
        .containsExactly("MEMTRACE_OPTS=-Dfor.memtrace=only");
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing", "file", "a:b"})
  void runsSilentlyWhereItCannotHaveACache(String place) throws IOException {
    Files.createFile(folder.resolve("file"));
    Files.createDirectory(folder.resolve("a:b"));
    installed.pretendJava("17");
    installed.environment.put("XDG_CACHE_HOME", folder.resolve(place).toString());

    assertThat(installed.run()).isEqualTo(new Outcome(0, "-jar\n" + installed.jar + "\n", ""));
    assertThat(folder.resolve(place).resolve("memtrace").toFile()).doesNotExist();
  }

  @Test
  void neverUsesTheClassesOfAnotherJarOfTheSameSizeAndTime() throws IOException {
    installed.pretendJava("17");
    installed.run().expect(0);
    Path classes = installed.cached("").get(0);
    Files.createFile(classes.resolve("classes.jsa"));
    Files.writeString(classes.resolve("classes.sum"), "4294967295 0\n"); // POSIX's, for no bytes.
    assertThat(installed.run().out()).contains("classes.jsa");

    FileTime time = Files.getLastModifiedTime(installed.jar);
    Files.write(installed.jar, new byte[] {1}, StandardOpenOption.WRITE);
    Files.setLastModifiedTime(installed.jar, time);

    assertThat(installed.run().expect(0).out()).doesNotContain("classes.jsa");
  }

  @Test
  void savesItsClassesOnTheSecondStartAndReportsTheSameWithThemWholeOrDamaged() throws IOException {
    Path example =
        Files.createDirectory(installed.home.resolve("examples")).resolve("pipeline.jfr");
    Jvm.of(ImportPipeline.class).recording(example).arguments(1000).run().expect(0);
    Outcome report = Cli.run("analyze", example).expect(0);

    assertThat(installed.run("analyze", example)).isEqualTo(report);
    assertThat(installed.cached("tried")).isEmpty();
    assertThat(installed.run("analyze", example)).isEqualTo(report);
    Child.await("the saved classes", () -> !installed.cached("classes.jsa").isEmpty());

    installed.environment.put("MEMTRACE_OPTS", "-Xlog:class+load:stderr");
    Outcome faster = installed.run("analyze", example).expect(0);
    assertThat(faster.out()).isEqualTo(report.out());
    assertThat(faster.err()).contains(FROM_OUR_ARCHIVE);

    installed.environment.put("MEMTRACE_OPTS", "");
    Path archive = installed.cached("classes.jsa").get(0);
    byte[] bytes = Files.readAllBytes(archive);
    byte[] cut = Arrays.copyOf(bytes, bytes.length / 2);
    for (byte[] damaged : new byte[][] {cut, Arrays.copyOf(cut, bytes.length)}) {
      Files.delete(archive);
      Files.write(archive, damaged);
      assertThat(installed.run("analyze", example)).isEqualTo(report);
    }
  }
}
