package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScopePatternsIT {
  private static Traced traced;
  private static Figures figures;

  @BeforeAll
  static void runTheProgram(@TempDir Path folder) {
    traced =
        Traced.run(
            Jvm.withoutLibrary(ScopedProgram.class),
            folder,
            "scope=io.memtrace.*Loader::load*",
            "scope=*.ScopedProgram.TableLoader::*",
            "scope=*.ScopedProgram::misspelt",
            "scope=java.nio.*::*",
            "scope=NoMethod");
    figures = traced.figures();
  }

  @Test
  void eachMethodThatTheProgrammerWroteIsOneScopeNamedAfterItsOwnClass() {
    assertThat(figures.process().paths().keySet())
        .filteredOn(path -> !path.contains("loadForEver"))
        .containsExactlyInAnyOrder(
            "(unscoped)",
            "TableLoader.loadWide",
            "TableLoader.loadWide/Loader.loadDefault",
            "TableLoader.loadCaught",
            "TableLoader.loadCaught/TableLoader.loadBroken",
            "TableLoader.loadBroken",
            "TableLoader.get");
    assertThat(figures.live("TableLoader.loadWide/Loader.loadDefault")).isEqualTo(2 * 11);
  }

  @Test
  void anExceptionClosesTheScopeAndTheCallersHandlersStillRun() {
    assertThat(figures.live("TableLoader.loadCaught/TableLoader.loadBroken")).isEqualTo(13);
    assertThat(figures.live("TableLoader.loadCaught")).isEqualTo(13 + 17 + 19);
  }

  @Test
  void aStackOverflowLeavesNoScopeOpen() {
    assertThat(figures.live("TableLoader.get")).isEqualTo(23);
    assertThat(figures.process().warnings())
        .contains("reports-lost", "limit-reached")
        .doesNotContain("scope-misuse");
  }

  @Test
  void outputStackTracesAndLoggingSetUpAreAsWithoutTheAgent() {
    assertThat(traced.outcome().out())
        .startsWith("OwnLogManager")
        .isEqualTo(Jvm.withoutLibrary(ScopedProgram.class).run().expect(0).out());
  }

  @Test
  void aMalformedPatternIsReportedAtOnceAndAnUnmatchedOneAtExit() {
    List<String> notices =
        traced
            .outcome()
            .err()
            .lines()
            .filter(line -> !line.contains("StackOverflowError"))
            .toList();
    assertThat(notices).hasSize(3);
    assertThat(notices.get(0)).contains("ignored the agent option 'scope=NoMethod'");
    assertThat(notices.get(1))
        .contains("'*.ScopedProgram::misspelt' matched nothing", "no such method");
    assertThat(notices.get(2)).contains("'java.nio.*::*' matched nothing", "JDK's own classes");
  }
}
