package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The per-event formats and {@code leaks}, on more than their heap could hold. */
@Tag("slow")
class ManyRowsIT {
  private static final int BLOCKS = 400_000;

  @TempDir static Path folder;

  /** Leaks a byte in each block, slowly enough that JFR drops nothing. */
  static final class Flood {
    public static void main(String[] arguments) throws InterruptedException {
      for (int i = 0; i < BLOCKS; i++) {
        Job.in(
            "a block with a label that makes each row long".repeat(3),
            () -> Memtrace.allocated(Space.HOST, 1));
        if (i % 1000 == 0) {
          Thread.sleep(1);
        }
      }
    }
  }

  @BeforeAll
  static void record() {
    Jvm.of(Flood.class)
        .flags("-XX:FlightRecorderOptions:memorysize=128m")
        .recording(folder.resolve("flood.jfr"), "settings=none")
        .run()
        .expect(0);
  }

  @ParameterizedTest
  @CsvSource({"csv, 1", "raft-csv, 1", "trace, 2"})
  void rowsStream(String format, int linesPerBlock) throws IOException {
    Path file = folder.resolve("rows");
    inSmallHeap("analyze", "--strict", "--format", format, "-o", file);
    try (Stream<String> lines = Files.lines(file)) {
      assertThat(lines.count() - (long) linesPerBlock * BLOCKS).isBetween(1L, 6L);
    }
  }

  @Test
  void leaksFollowsEveryLiveAllocation() {
    assertThat(inSmallHeap("leaks", "--format", "json").out())
        .contains("\"count\":" + BLOCKS, "\"age_is_lower_bound\":false");
  }

  private static Outcome inSmallHeap(Object... arguments) {
    List<String> command = new ArrayList<>(Cli.command(arguments));
    command.replaceAll(word -> word.startsWith("-Xmx") ? "-Xmx64m" : word);
    command.add(folder.resolve("flood.jfr").toString());
    return Child.run(command).expect(0);
  }
}
