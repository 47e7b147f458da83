package io.memtrace.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A report that leaves something out says so. */
class OmissionsIT {
  @TempDir static Path folder;
  private static Path file;

  /** Uses 30 spaces, and ends one of a path's two calls where its heap bytes cannot be read. */
  static final class Program {
    public static void main(String[] arguments) throws InterruptedException {
      for (int pool = 1; pool <= 30; pool++) {
        Memtrace.allocated(Space.named("pool-" + pool), pool);
      }
      Memtrace.begin("request").close();
      Thread other = new Thread(Memtrace.begin("request")::close);
      other.start();
      other.join();
    }
  }

  @BeforeAll
  static void record() {
    file = folder.resolve("omissions.jfr");
    Jvm.of(Program.class).recording(file).run().expect(0);
  }

  @Test
  void foldedWeightsThatLackSomeCallsComeWithANote() {
    assertThat(folded("heap_allocated").err()).contains("Only some calls were read");
    assertThat(folded("allocated").err()).isEmpty();
  }

  @Test
  void anEmptyFoldedOutputSaysWhy() {
    Outcome outcome = folded("copied");

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("No path has any weight");
  }

  @Test
  void theTextListsTheLargestSpacesAndCountsTheRest() {
    assertThat(Cli.run("analyze", file).expect(0).out())
        .contains("\npool-11 ", "10 smaller spaces folded")
        .doesNotContain("pool-10");
    assertThat(Cli.run("analyze", file, "--all").expect(0).out())
        .contains("\npool-1 ")
        .doesNotContain("folded");
  }

  private static Outcome folded(String metric) {
    return Cli.run("analyze", file, "--format", "folded", "--metric", metric).expect(0);
  }
}
