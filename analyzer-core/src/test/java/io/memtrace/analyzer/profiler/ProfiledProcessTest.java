package io.memtrace.analyzer.profiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.query.Query;
import io.memtrace.analyzer.recording.Recording;
import io.memtrace.analyzer.result.ProcessFigures;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jdk.jfr.Event;
import jdk.jfr.Name;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The JDK writes events of async-profiler's names here, so that each test can choose them. */
class ProfiledProcessTest {
  @TempDir Path folder;

  @Name("profiler.Malloc")
  @SuppressWarnings("UnusedVariable") // JFR reads the fields.
  static class Malloc extends Event {
    long address;
    long size;
  }

  @Name("profiler.Free")
  @SuppressWarnings("UnusedVariable")
  static class Free extends Event {
    long address;
  }

  @Test
  void callsCountInOrderOfTimeAlthoughEachThreadsLieTogetherInTheFile() throws Throwable {
    ExecutorService other = Executors.newSingleThreadExecutor();
    ProcessFigures process =
        analyze(
            () -> {
              for (int round = 1; round <= 50; round++) {
                long address = round;
                malloc(address, 1000 + round);
                other.submit(() -> free(address)).get();
              }
            });
    other.shutdown();

    assertThat(figure(process, Figure.PEAK)).isEqualTo(1050);
    assertThat(figure(process, Figure.LIVE)).isZero();
    assertThat(process.exact()).isTrue();
    assertThat(process.fromStart()).isFalse();
  }

  @Test
  void aFreeOfAnUnknownAddressIsIgnored() throws Throwable {
    ProcessFigures process =
        analyze(
            () -> {
              malloc(1, 5_000_000_011L);
              malloc(2, 13);
              free(3);
              free(1);
              free(1);
            });

    assertThat(figure(process, Figure.FREES)).isEqualTo(1);
    assertThat(figure(process, Figure.FREED)).isEqualTo(5_000_000_011L);
    assertThat(figure(process, Figure.LIVE)).isEqualTo(13);
  }

  @Test
  void anAddressThatIsGivenOutAgainWasFreed() throws Throwable {
    ProcessFigures process =
        analyze(
            () -> {
              free(9);
              malloc(1, 700);
              malloc(1, 30);
            });

    assertThat(figure(process, Figure.LIVE)).isEqualTo(30);
    assertThat(figure(process, Figure.PEAK)).isEqualTo(700);
  }

  private ProcessFigures analyze(Executable calls) throws Throwable {
    Path file = folder.resolve("calls.jfr");
    try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
      recording.start();
      calls.execute();
      recording.stop();
      recording.dump(file);
    }
    Recording read =
        Recording.open(List.of(file.toString()), InputStream.nullInputStream(), Progress.NONE);
    return new Query(null, null, null, null, false)
        .select(read.processes(), Progress.NONE)
        .get(0)
        .figures();
  }

  private static long figure(ProcessFigures process, Figure figure) {
    return process.figure(null, "native:malloc", figure).orElseThrow();
  }

  private static void malloc(long address, long size) {
    Malloc event = new Malloc();
    event.address = address;
    event.size = size;
    event.commit();
  }

  private static void free(long address) {
    Free event = new Free();
    event.address = address;
    event.commit();
  }
}
