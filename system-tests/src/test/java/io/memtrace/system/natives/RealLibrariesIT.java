package io.memtrace.system.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Reported;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaks planted in real native libraries, against glibc's count and the libraries' own. */
@Tag("slow")
class RealLibrariesIT {
  private static final String MALLOC = "native:malloc";
  private static final String MMAP = "native:mmap";
  private static final String LEAK = "RealLibraryProgram.useAndLeak";
  private static final String CLEAN = "RealLibraryProgram.useCleanly";

  /** The reports from while the leak was held and from after it was closed, and other counts. */
  private record Run(RealLibrary library, Reported held, Reported closed, long own, long mallinfo) {
    long leaked() {
      return held.figure(LEAK, MALLOC, "live");
    }

    long ofLibrary(Reported report, String space, String figure) {
      return space(report, space)
          .path("libraries")
          .valueStream()
          .filter(entry -> entry.get("name").asText().contains(library.file))
          .mapToLong(entry -> entry.required(figure).asLong())
          .sum();
    }
  }

  @TempDir Path folder;

  @BeforeEach
  void requireTheNativeLibrary() {
    Machine.requireNativeLibrary();
  }

  /** A library's own count leaves out its bookkeeping, and glibc's adds its headers. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({"ZLIB, 2", "ROCKSDB, 2", "SQLITE, 10", "ZSTD,"})
  void aLeakIsAsLargeAsGlibcAndTheLibrarySayAndIsGoneOnceClosed(
      RealLibrary library, Integer percentFromOwnCount) {
    Run run = run(library, program(library));

    assertThatOnlyTheLeakIsLiveUntilClosed(run);
    assertThat(complete(run.closed, MALLOC)).as(run.closed.messages()).isTrue();
    if (percentFromOwnCount != null) {
      assertThat(run.leaked()).isCloseTo(run.own, withinPercentage(percentFromOwnCount));
    }
    Machine.require(run.mallinfo != 0, "mallinfo2, of glibc 2.33 or later");
    assertThat(run.leaked()).isCloseTo(run.mallinfo, withinPercentage(3));
  }

  @ParameterizedTest(name = "{0}")
  @ValueSource(strings = {"libjemalloc.so.2", "libtcmalloc_minimal.so.4"})
  void aPreloadedAllocatorLeavesRocksDbsFiguresAsTheyAre(String allocator) {
    Jvm jvm = program(RealLibrary.ROCKSDB).environment("LD_PRELOAD", installed(allocator));
    Run run = run(RealLibrary.ROCKSDB, jvm);

    assertThatOnlyTheLeakIsLiveUntilClosed(run);
    assertThat(run.leaked()).isCloseTo(run.own, withinPercentage(2));
    if (!complete(run.closed, MALLOC)) {
      // RocksDB's constructors run before it is patched, and here delete past every hook.
      assertThat(run.closed.messages()).contains("frees went unseen");
    }
  }

  @Test
  void duckDbsOwnAllocatorShowsAsMappingsWhoseResidentPartIsWhatDuckDbCounts() {
    Run run = run(RealLibrary.DUCKDB, program(RealLibrary.DUCKDB));

    long resident = run.ofLibrary(run.held, MMAP, "resident");
    assertThat(run.own).isGreaterThan(16_000_000L * Long.BYTES);
    assertThat(resident).isCloseTo(run.own, withinPercentage(10));
    assertThat(run.ofLibrary(run.held, MMAP, "live")).isGreaterThanOrEqualTo(resident);
    assertThat(run.leaked()).isLessThan(run.own / 10);
    assertThat(run.ofLibrary(run.closed, MMAP, "resident")).isLessThan(run.own / 10);
    assertThat(complete(run.closed, MMAP)).as(run.closed.messages()).isTrue();
  }

  @Test
  void onceAsyncProfilerHasTakenOverTheHooksTheSpaceIsNotCompleteAndTheReportSaysWhy() {
    Jvm jvm = program(RealLibrary.ZLIB).classPath(Traced.jars("async-profiler"));
    Run run = run(RealLibrary.ZLIB, jvm.flags("-Dprofile=true"));

    assertThat(complete(run.held, MALLOC)).as(run.held.messages()).isTrue();
    assertThat(complete(run.closed, MALLOC)).isFalse();
    assertThat(run.closed.warnings()).contains("space-incomplete");
    assertThat(run.closed.messages()).contains(MALLOC).containsIgnoringCase("another tool");
  }

  private static void assertThatOnlyTheLeakIsLiveUntilClosed(Run run) {
    long leaked = run.leaked();
    long aboutZero = leaked / 1000;
    assertThat(leaked).isGreaterThan(32 << 20);
    assertThat(run.ofLibrary(run.held, MALLOC, "live")).isCloseTo(leaked, withinPercentage(1));
    assertThat(run.held.figure(CLEAN, MALLOC, "allocated")).isGreaterThan(leaked - aboutZero);
    assertThat(run.held.figure(CLEAN, MALLOC, "live")).isBetween(0L, aboutZero);
    assertThat(run.closed.figure(LEAK, MALLOC, "live")).isBetween(0L, aboutZero);
    assertThat(run.ofLibrary(run.closed, MALLOC, "live")).isLessThan(leaked / 100);
  }

  private Jvm program(RealLibrary library) {
    // mallinfo2 would count what a concurrent collector allocates.
    return Jvm.withoutLibrary(RealLibraryProgram.class)
        .classPath(Traced.jars("jna-", library.jar))
        .flags("-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED")
        .flags("-Djava.io.tmpdir=" + folder, "-Djna.tmpdir=" + folder)
        .arguments(library, folder);
  }

  private Run run(RealLibrary library, Jvm jvm) {
    Path closed = folder.resolve("closed.jfr");
    jvm.flags(
        "-javaagent:" + Traced.AGENT + "=scope=*.RealLibraryProgram::use*,recording=" + closed);
    JsonNode counts = Reported.tree(jvm.run().expect(0).out());
    return new Run(
        library,
        Cli.analyze(folder.resolve("held.jfr")),
        Cli.analyze(closed),
        counts.get("own").asLong(),
        counts.get("mallinfo").asLong());
  }

  private static JsonNode space(Reported report, String name) {
    return report.json().path("spaces").path(name);
  }

  private static boolean complete(Reported report, String name) {
    return space(report, name).required("complete").asBoolean();
  }

  private static String installed(String library) {
    Optional<Path> found =
        Stream.of("lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "lib64", "lib")
            .map(each -> Path.of("/usr", each, library))
            .filter(Files::exists)
            .findFirst();
    Machine.require(found.isPresent(), library);
    return found.orElseThrow().toString();
  }
}
