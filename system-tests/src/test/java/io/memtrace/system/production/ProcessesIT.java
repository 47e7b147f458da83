package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several JVMs in one input, and several copies of the library in one JVM. */
class ProcessesIT {
  @TempDir static Path folder;
  private static Path copies;
  private static Path joined;

  @BeforeAll
  static void record() throws IOException {
    byte[] earlier = Story.bytes();
    copies = folder.resolve("copies.jfr");
    Jvm.withoutLibrary(Copies.class)
        .arguments(Jvm.locationOf(Memtrace.class), copies)
        .run()
        .expect(0);
    joined =
        Files.write(folder.resolve("cat.jfr"), Chunks.join(Files.readAllBytes(copies), earlier));
  }

  @Test
  void twoCopiesOfTheLibraryAreTwoExactProcessesWithOnePid() {
    List<Reported> both = Cli.processes(copies);

    assertThat(both).hasSize(2).allSatisfy(copy -> assertThat(copy.messages()).isEmpty());
    assertThat(both.get(0).json().get("pid")).isEqualTo(both.get(1).json().get("pid"));
    assertThat(both.get(0).paths()).containsOnlyKeys("application 1");
    assertThat(both.get(0).figure("host", "live")).isEqualTo(1100);
    assertThat(both.get(1).paths()).containsOnlyKeys("application 2");
    assertThat(both.get(1).figure("host", "live")).isEqualTo(2000);
  }

  @Test
  void joinedJvmsAreListedInOrderOfStartAndCanBeChosen() {
    List<Reported> all = Cli.processes(joined);

    assertThat(all).hasSize(3);
    Story.assertExact(all.get(0));
    Story.assertExact(Cli.analyze(joined, "--pid", all.get(0).json().get("pid")));
    assertThat(Cli.analyze(joined, "--process", 2).figure("host", "live")).isEqualTo(2000);
    assertThat(Cli.run("analyze", joined, "--process", 3).expect(2).err()).contains("process 2");
  }

  @Test
  void aFormatGivesEachProcessARootOrAsksForOne() {
    assertThat(Cli.run("analyze", joined, "--format", "celeritas").expect(2).err())
        .contains("--process", "--pid");
    assertThat(Cli.run("analyze", joined, "--format", "folded").expect(0).out().lines())
        .extracting(line -> line.substring(0, "process 0".length()))
        .containsOnly("process 0", "process 1", "process 2");
  }

  @Test
  void damageToOneJvmsFileLeavesTheOthersExact() throws IOException {
    byte[] story = Story.bytes();
    Path cut = Files.write(folder.resolve("cut.jfr"), Arrays.copyOf(story, story.length - 9));

    assertThat(Cli.processes(cut, copies))
        .extracting(Reported::exact)
        .containsExactly(false, true, true);
  }
}
