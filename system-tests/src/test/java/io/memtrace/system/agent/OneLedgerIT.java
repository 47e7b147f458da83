package io.memtrace.system.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OneLedgerIT {
  private static final String PROGRAM = LibraryProgram.class.getName();
  private static final Path LIBRARY = Jvm.locationOf(Memtrace.class);
  private static final String SHARED = "{host=21001, pool=77}";
  private static final String ALONE = "{pool=77}";

  @TempDir Path folder;

  @Test
  void copiesInChildLoadersShareOneTreeWithTheAgentsScopesAndAllocations() {
    Jvm jvm =
        Jvm.withoutLibrary(Container.class)
            .arguments(PROGRAM, "open", with(LIBRARY), "open", with(LIBRARY));
    Traced traced = Traced.run(jvm, folder, "scope=*.LibraryProgram::fill");

    assertThat(traced.outcome().out().lines()).containsExactly(SHARED, SHARED);
    assertThat(traced.figures().live("outer/LibraryProgram.fill/inner")).isEqualTo(2 * 21_001);
    assertThat(traced.figures().of("outer", "pool", "live")).containsExactly(2 * 77L);
  }

  @Test
  void trafficSeesTheAgentsAllocationsFromTheModulePath() {
    Jvm jvm =
        Jvm.withoutLibrary(LibraryProgram.class)
            .flags("-p", LIBRARY.toString(), "--add-modules=io.memtrace");

    assertThat(underAgent(jvm, "").out().lines()).containsExactly(SHARED);
  }

  @Test
  void aCopyThatDoesNotFitKeepsItsOwnLedgerAndSaysSoOnce() throws IOException {
    Jvm jvm = Jvm.withoutLibrary(LibraryProgram.class).classPath(otherVersion());
    Traced traced = Traced.run(jvm, folder);

    assertThat(traced.outcome().out().lines()).containsExactly(ALONE);
    assertThat(traced.outcome().err()).containsOnlyOnce("keeps a ledger of its own");
    assertThat(Cli.processes(traced.recording())).hasSize(2).allMatch(Reported::exact);
  }

  @Test
  void aLoaderThatHidesTheAgentIsLeftAloneAndNamedOnce() {
    Jvm jvm = Jvm.withoutLibrary(Container.class).arguments(PROGRAM, "strict", with(LIBRARY));
    Outcome outcome = underAgent(jvm, "=scope=*.LibraryProgram::*");

    assertThat(outcome.out().lines()).containsExactly(ALONE);
    assertThat(outcome.err()).containsOnlyOnce("Container$ChildFirst as they are");
  }

  @Test
  void directBuffersCanBeTurnedOffOrGivenASpaceOfTheirOwn() {
    assertThat(trafficWith("=buffers=off")).isEqualTo("{host=20000, pool=77}");
    assertThat(trafficWith("=host=native")).isEqualTo("{native=21001, pool=77}");
    assertThat(trafficWith("=buffers=nio,host=off")).isEqualTo("{nio=1001, pool=77}");
  }

  @Test
  void aSecondAgentFlagWithARenamedJarCountsNothingTwice() throws IOException {
    Path renamed = Files.copy(Traced.AGENT, folder.resolve("renamed.jar"));
    Jvm jvm = Jvm.of(LibraryProgram.class).flags("-javaagent:" + renamed);

    assertThat(underAgent(jvm, "").out().lines()).containsExactly(SHARED);
  }

  @Test
  void withoutJfrTheProgramRunsAndTrafficStillSeesTheAgent() {
    Jvm jvm = Jvm.of(LibraryProgram.class).flags("--limit-modules=java.instrument,jdk.unsupported");
    Outcome outcome = underAgent(jvm, "=recording=" + folder);

    assertThat(outcome.out().lines()).containsExactly(SHARED);
    assertThat(outcome.err()).contains("lacks the module jdk.jfr");
  }

  @Test
  void aRecordingThatCannotBeWrittenDoesNotStopTheProgram() {
    Outcome outcome =
        underAgent(Jvm.of(LibraryProgram.class), "=recording=" + folder.resolve("no/such.jfr"));

    assertThat(outcome.out().lines()).containsExactly(SHARED);
    assertThat(outcome.err()).contains("is not recorded", "such.jfr");
  }

  private static String trafficWith(String options) {
    return underAgent(Jvm.of(LibraryProgram.class), options).out().strip();
  }

  private static Outcome underAgent(Jvm jvm, String options) {
    return jvm.flags("-javaagent:" + Traced.AGENT + options).run().expect(0);
  }

  private static String with(Path library) {
    return Jvm.locationOf(LibraryProgram.class) + File.pathSeparator + library;
  }

  /** The library with one internal method renamed, to a name of equal length. */
  private Path otherVersion() throws IOException {
    Path classes = folder.resolve("other");
    try (ZipFile jar = new ZipFile(LIBRARY.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("io/.*\\.class")) {
          String bytes = new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1);
          Path file = classes.resolve(entry.getName());
          Files.createDirectories(file.getParent());
          Files.writeString(file, bytes.replace("spaceNames", "namesSoFar"), ISO_8859_1);
        }
      }
    }
    return classes;
  }
}
