package io.memtrace.system.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostMemoryIT {
  private static Traced traced;
  private static Figures figures;

  @BeforeAll
  static void runTheProgram(@TempDir Path folder) {
    // The JVM takes the JDK's classes on trust otherwise, also those that the agent has rewritten.
    traced = Traced.run(program().flags("-Xverify:all"), folder, "scope=*.HostProgram::use*");
    figures = traced.figures();
  }

  private static Jvm program() {
    Jvm jvm =
        Jvm.withoutLibrary(HostProgram.class)
            .flags("-XX:MaxDirectMemorySize=8m", "-Dsun.nio.PageAlignDirectMemory=true");
    return Arenas.INCUBATING ? jvm.flags("--add-modules=jdk.incubator.foreign") : jvm;
  }

  @Test
  void directBuffersCountOnceAtTheirCapacityAsInTheJdksOwnCounter() {
    assertThat(figures.of("HostProgram.useBuffers", "host", "allocations", "live"))
        .containsExactly(3L, 1001L + 30_003);
    assertThat(traced.printed("buffers")).isEqualTo(1001 + 30_003);
  }

  @Test
  void aReallocationFreesTheOldSizeBeforeItAllocatesTheNew() {
    assertThat(
            figures.of(
                "HostProgram.useRaw", "host", "allocations", "allocated", "frees", "peak", "live"))
        .containsExactly(3L, 1001L + 2003 + 17, 2L, 2003L, 17L);
  }

  @Test
  void aFailedReallocationLeavesTheOldBytesLiveUntilTheyAreFreed() {
    assertThat(figures.of("HostProgram.useFailingReallocation", "host", "peak", "live"))
        .containsExactly(501L + 99, 0L);
  }

  @Test
  void runningOutOfMemoryIsOneFailedAllocationAndAWrongSizeIsNone() {
    assertThat(figures.failures())
        .containsExactly(
            "HostProgram.useFailingReallocation host " + HostProgram.TOO_MUCH,
            "HostProgram.useTooMuch host " + (HostProgram.TOO_MUCH + 8),
            "HostProgram.useTooMuch host " + HostProgram.OVER_THE_LIMIT);
    assertThat(figures.live("HostProgram.useTooMuch")).isEqualTo(HostProgram.OVER_THE_LIMIT + 5);
  }

  @Test
  void segmentsCountAtTheirOwnSizeWithoutPaddingUntilTheirArenaCloses() {
    assertThat(figures.of("HostProgram.useArenas", "host", "allocations", "freed", "live"))
        .containsExactly(3L, 5003L, 1001L + 13);
    assertThat(traced.printed("segments")).isEqualTo(1001 + 13);
  }

  @Test
  void aFreeOnTheCleanerThreadLowersTheOwnersLiveBytes() {
    assertThat(figures.of("HostProgram.useAndDrop", "host", "allocated", "frees", "live"))
        .containsExactly(700_001L, 0L, 0L);
  }

  @Test
  void threadsThatGetEachOthersAddressesLoseNothing() {
    assertThat(figures.of("HostProgram.useInTurns", "host", "allocations", "frees", "live"))
        .containsExactly(16_000L, 16_000L, 0L);
    assertThat(figures.process().exact()).isTrue();
    assertThat(figures.process().json().get("from_start").asBoolean()).isTrue();
  }

  @Test
  void theProgramPrintsAndThrowsWhatItDoesWithoutTheAgent() {
    assertThat(traced.outcome().out()).isEqualTo(program().run().expect(0).out());
    assertThat(traced.outcome().err()).doesNotContain("memtrace:");
  }
}
