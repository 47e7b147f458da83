package io.memtrace.junit;

import static io.memtrace.junit.Verdicts.BRIEF;
import static io.memtrace.junit.Verdicts.PASSED;
import static io.memtrace.junit.Verdicts.PATIENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.junit.examples.Innocent;
import io.memtrace.junit.examples.Leaking;
import io.memtrace.junit.examples.LeakingNatively;
import io.memtrace.junit.examples.Lifecycles;
import io.memtrace.junit.examples.LongSuite;
import io.memtrace.junit.examples.SideBySide;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NoLeaksIT {
  @Test
  void eachLeakFailsItsTestWithItsBytesAndSite() {
    Map<String, String> verdicts = Verdicts.of(Leaking.class, BRIEF);

    assertThat(verdicts).hasSize(10);
    assertLeak(verdicts, "netty", "7,001 bytes of pool:netty from Leaking.netty:");
    assertLeak(verdicts, "arrow", "8,192 bytes of pool:arrow from Leaking.arrow:");
    assertLeak(verdicts, "arena", "7,003 bytes of host from Arenas.allocate:");
    assertLeak(verdicts, "keptBuffer", "1 byte of host from Leaking.keptBuffer:");
    assertLeak(verdicts, "keptMapping", "4,096 bytes of mapped:file from Leaking.keptMapping:");
    assertLeak(verdicts, "reported", "7,005 bytes of slabs from Leaking.reported:");
    assertLeak(verdicts, "thread", "7,007 bytes of host from Leaking.keep:");
    assertLeak(verdicts, "threadsOfThreads", "7,009 bytes of host from Leaking.keep:");
    assertLeak(verdicts, "poolLeftRunning", "7,011 bytes of host from Leaking.keep:");
    assertLeak(verdicts, "manyThreads", "100 bytes of host from Leaking.keep:");
    assertThat(verdicts.get("manyThreads")).contains("in 100 allocations");
    assertThat(verdicts.get("netty")).doesNotContain("of host", "org.junit");
  }

  @Test
  void anUnendedDeflaterFailsAlsoIfTheCollectorHasRun() {
    assumeTrue(Verdicts.seesNativeMemory(), "it needs the agent's native library");

    Map<String, String> verdicts = Verdicts.of(LeakingNatively.class, BRIEF);

    assertThat(verdicts.keySet())
        .contains("deflater", "collectedDeflater", "inflater", "threadSubclass", "wrappedTask");
    assertThat(verdicts)
        .allSatisfy(
            (name, verdict) ->
                assertThat(verdict)
                    .as(name)
                    .containsPattern(
                        "^The test leaked [\\d,]{5,} bytes of native:malloc from LeakingNatively.*:\\d+, .* by libz"));
  }

  @Test
  void garbageAndOneTimeSetUpPass() {
    assertThat(Verdicts.of(Innocent.class, PATIENT))
        .hasSize(11)
        .allSatisfy((name, verdict) -> assertThat(verdict).as(name).isEqualTo(PASSED));
  }

  @Test
  void eachKindOfTestIsCheckedOnceAllItsMethodsHaveRun() {
    Map<String, String> verdicts = Verdicts.of(Lifecycles.class, BRIEF);

    assertThat(verdicts)
        .containsEntry("freedAfterwards", PASSED)
        .containsEntry("closedByJunit", PASSED)
        .containsEntry("size 0", PASSED)
        .containsEntry("tidy", PASSED)
        .containsEntry("failsByItself", "its own failure")
        .containsEntry("aborted", "org.opentest4j.TestAbortedException: not here")
        .hasSize(13);
    assertLeak(verdicts, "leaksBefore", "11 bytes of slabs from Lifecycles$Before.open:");
    assertLeak(verdicts, "leaksAfter", "13 bytes of slabs from Lifecycles$After.close:");
    assertLeak(verdicts, "size 17", "17 bytes of slabs");
    assertLeak(verdicts, "untidy", "19 bytes of slabs");
    assertLeak(verdicts, "onAnotherThread", "23 bytes of slabs");
    assertLeak(verdicts, "replaces 1", "29 bytes of slabs");
    assertLeak(verdicts, "replaces 2", "29 bytes of slabs");
  }

  @Test
  void aSpaceOrAClassCanBeIgnored() {
    Map<String, String> verdicts =
        Verdicts.of(
            Leaking.class,
            Map.of(
                Demands.WAIT, "0", Demands.IGNORE, "native:malloc, native:mmap, slabs, io.netty"));

    assertThat(verdicts).containsEntry("reported", PASSED).containsEntry("netty", PASSED);
    assertLeak(verdicts, "keptBuffer", "1 byte");
  }

  @Test
  void parallelTestsAreNotChargedWithEachOthersMemory() {
    String parallel = "junit.jupiter.execution.parallel.";
    Map<String, String> verdicts =
        Verdicts.of(
            SideBySide.class,
            Map.ofEntries(
                Map.entry(Demands.WAIT, "0"),
                Map.entry(parallel + "enabled", "true"),
                Map.entry(parallel + "mode.default", "concurrent"),
                Map.entry(parallel + "config.strategy", "fixed"),
                Map.entry(parallel + "config.fixed.parallelism", "6")));

    assertThat(verdicts)
        .containsEntry("startsTheSharedThread", PASSED)
        .containsEntry("unchecked", PASSED);
    assertLeak(verdicts, "leaks", "31 bytes of slabs");
    assertLeak(verdicts, "leaksOnItsThread", "37 bytes of slabs");
    assertThat(verdicts.get("leaks") + verdicts.get("leaksOnItsThread")).doesNotContain("\nand ");
  }

  /** More of them leave memory behind than a path can have siblings. */
  @Test
  void aLongSuiteIsCheckedToItsEndOnAFewHundredPaths() {
    Map<String, String> verdicts = Verdicts.of(LongSuite.class, BRIEF);

    assertThat(verdicts).hasSize(LongSuite.TESTS);
    assertThat(Memtrace.snapshot().holders(Space.named("slabs")))
        .isNotEmpty()
        .map(holder -> Integer.parseInt(holder.path().get(1).replaceAll("\\D", "")))
        .allMatch(number -> number < 400);
    verdicts.forEach(
        (name, verdict) ->
            assertThat(verdict)
                .as(name)
                .startsWith(
                    name.startsWith("leaks")
                        ? "The test leaked 1 byte of slabs from LongSuite."
                        : name.startsWith("fails") ? "its own failure" : PASSED));
  }

  private static void assertLeak(Map<String, String> verdicts, String test, String what) {
    assertThat(verdicts.get(test)).as(test).startsWith("The test leaked " + what);
  }
}
