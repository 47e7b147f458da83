package io.memtrace.analyzer.leaks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memtrace.analyzer.event.InventedProcess;
import io.memtrace.analyzer.event.InventedProcess.NativeMemory;
import io.memtrace.analyzer.query.Analyzed;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NativeLeaksTest {
  private static final String MALLOC = "native:malloc";
  private final InventedProcess program = new InventedProcess();

  @BeforeEach
  void startTheAgent() {
    program.track(MALLOC, 0);
    program.startRecording();
  }

  @Test
  void aLeakShowsInTheCheckpointsOfAFullRecordingAndItsLibraryIsNamed() {
    malloc("cache", "librocks", 500);
    for (int second = 0; second < 10; second++) {
      program.free(program.hold("request", 5));
      malloc("export", "libz", 300);
      program.totalsCheckpoint();
    }

    Leaks leaks = leaks();

    assertThat(leaks.holders())
        .extracting(holder -> holder.path().label(), Holder::trend, Holder::library)
        .containsExactly(
            tuple("export", Trend.GROWING, "libz"), tuple("cache", Trend.FILLED, null));
    assertThat(leaks.libraries())
        .extracting(holder -> holder.library().name(), LibraryHolder::trend)
        .containsExactly(tuple("libz", Trend.GROWING), tuple("librocks", Trend.FILLED));
  }

  @Test
  void aSmallLeakIsNotPutDownToTheLibraryOfALargeCache() {
    malloc("cache", "librocks", 1_000_000);
    for (int second = 0; second < 10; second++) {
      malloc("export", "libz", 3);
      program.totalsCheckpoint();
    }

    Leaks leaks = leaks();

    assertThat(leaks.holders().get(0).growing()).isTrue();
    assertThat(leaks.holders().get(0).library()).isNull();
    assertThat(leaks.libraries().get(0).library().name()).isEqualTo("libz");
  }

  @Test
  void aLeakOfStringsIsNotPutDownToTheCxxLibrary() {
    malloc("export", "libstdc++.so.6", 1_000_000);
    program.totalsCheckpoint();

    assertThat(leaks().holders().get(0).library()).isNull();
  }

  @Test
  void twoRisesAtTheStartAreNoLeak() {
    for (int second = 0; second < 2; second++) {
      program.allocateNative(MALLOC, "libzip", 7000);
      program.totalsCheckpoint();
    }

    assertThat(leaks().holders()).noneMatch(Holder::growing);
  }

  @Test
  void aReservationRanksByItsResidentPart() {
    program.track("native:mmap", 0);
    program.readResident(program.allocateNative("native:mmap", "libduck", 1L << 40), 10);
    malloc("cache", "librocks", 500);

    assertThat(leaks().holders())
        .extracting(Holder::space, Holder::mostResident)
        .containsExactly(
            tuple(MALLOC, OptionalLong.empty()), tuple("native:mmap", OptionalLong.of(10)));
  }

  private Leaks leaks() {
    return Analyzed.run(program, 0, Long.MAX_VALUE).leaks();
  }

  private NativeMemory malloc(String label, String library, long bytes) {
    InventedProcess.Block block = program.begin(label);
    NativeMemory memory = program.allocateNative(MALLOC, library, bytes);
    program.end(block);
    return memory;
  }
}
