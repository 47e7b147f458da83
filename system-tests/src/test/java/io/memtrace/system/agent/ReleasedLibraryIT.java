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

/** Runs a program that is compiled against release 0.1.0 under today's agent. */
class ReleasedLibraryIT {
  private static final Path RELEASE = Jvm.projectFile("releases/0.1.0");
  private static final Path LIBRARY = RELEASE.resolve("memtrace-events-0.1.0.jar");

  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void compileAgainstTheRelease() {
    Child.run(Jvm.tool("javac", "-cp", LIBRARY, "-d", classes, RELEASE.resolve("Shop.java")))
        .expect(0);
  }

  @Test
  void theReleasedLibraryJoinsTheAgentsLedger() {
    assertOneLedgerWith(LIBRARY);
  }

  @Test
  void todaysLibraryTakesItsPlace() {
    assertOneLedgerWith(Jvm.locationOf(Memtrace.class));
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
