package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a program that is compiled against release 0.1.0 under today's agent. */
class ReleasedLibraryIT {
  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void compileAgainstTheRelease() {
    Path source = Jvm.projectFile("releases/Shop.java");
    Child.run(Jvm.tool("javac", "-cp", libraryOf("0.1.0"), "-d", classes, source)).expect(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.1.0", "0.2.0"})
  void aReleasedLibraryJoinsTheAgentsLedger(String release) {
    assertOneLedgerWith(libraryOf(release));
  }

  @Test
  void todaysLibraryTakesItsPlace() {
    assertOneLedgerWith(Jvm.locationOf(Memtrace.class));
  }

  private static Path libraryOf(String release) {
    return Jvm.projectFile("releases/" + release + "/memtrace-events-" + release + ".jar");
  }

  private void assertOneLedgerWith(Path library) {
    Path recording = folder.resolve("shop.jfr");
    String agent = "-javaagent:" + Traced.AGENT + "=scope=Shop::buildIndex,recording=" + recording;
    String classPath = classes + File.pathSeparator + library;
    Outcome outcome = Child.run(Jvm.tool("java", agent, "-cp", classPath, "Shop")).expect(0);

    assertThat(outcome.out().lines())
        .containsExactly("1048 in the pool", "1203 copied", "sees host");
    assertThat(outcome.err()).doesNotContain("memtrace:");
    Figures figures = Figures.of(recording);
    assertThat(figures.process().exact()).isTrue();
    assertThat(figures.live("load/parse/Shop.buildIndex")).isEqualTo(300_007);
    assertThat(figures.of("load", "pool", "peak", "live")).containsExactly(71_010L, 1009L);
    assertThat(figures.of("request", "device:0", "allocated", "live"))
        .containsExactly(3 * 5003L, 0L);
    assertThat(figures.failures()).containsExactly("(unscoped) device:0 " + (1L << 40));
  }
}
