package io.memtrace.system.production;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** For a long run, pass -Dfuzz.rounds=N, and -Dfuzz.seed=N for other mutations. */
@Tag("slow")
class FuzzIT {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 200);
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 1);

  @TempDir Path folder;

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void noMutationCrashesTheReaderOrGetsWrongTotalsCalledExact() throws IOException {
    List<byte[]> chunks = new ArrayList<>(Story.chunks());
    // With a quiet minute at its end, no event that is mutated away can pass for one in flight.
    chunks.set(4, Chunks.withLong(chunks.get(4), Chunks.DURATION_AT, 60_000_000_000L));
    Path file = folder.resolve("mutant.jfr");
    int compared = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) {
      // A new file each time, since the last one may still be mapped.
      Files.deleteIfExists(file);
      Files.write(file, new Mutations(seed).apply(chunks));
      compared +=
          assertTimeoutPreemptively(Duration.ofMinutes(1), () -> check(file), "seed " + seed)
              ? 1
              : 0;
    }

    assertThat(compared).as("mutants that were exact, and so compared").isBetween(1, ROUNDS - 1);
  }

  /** Returns whether the report was exact from the start, so that all its totals were compared. */
  private static boolean check(Path file) {
    Outcome outcome =
        Cli.run("analyze", file, "--format", "json", "--blocks", "--stacks", "--debug");

    // Only one chunk of five is damaged, so there is always something to report.
    assertThat(outcome.status()).as("%s: %s", file, outcome.err()).isZero();
    List<Reported> processes = Reported.parse(outcome.out());
    processes.forEach(process -> Sanity.assertNothingIsNegative(process.json()));
    if (!processes.stream().allMatch(Reported::exact)) {
      return false;
    }
    Reported last = processes.get(processes.size() - 1);
    assertThat(last.figure("host", "live")).as(file.toString()).isEqualTo(Story.LIVE);
    boolean fromStart = last.json().get("from_start").asBoolean();
    if (fromStart) {
      Story.assertTrueTotals(last);
      assertThat(last.json().at("/copies/host_to_device/bytes").asLong()).isEqualTo(64);
    }
    return fromStart;
  }
}
