package io.memtrace.system.harm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memtrace.system.agent.Arenas;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.cuda.SimulatedGpu;
import io.memtrace.system.harm.Torture.Condition;
import io.memtrace.system.natives.CallsLibrary;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every hook under every hardship. Another run of the dice is {@code -Dseed=N}. */
@Tag("slow")
class TortureIT {
  private static final long SEED = Long.getLong("seed", 1);
  private static final String AGENT =
      "-javaagent:"
          + Traced.AGENT
          + "=scope=*.Allocator.*::allocate,scope=*.PoolBuffers.*::allocate"
          + ",scope=*.Torture::afterwards,scope=*.Torture::insideATransformer";
  private static final List<String> REPORTED_BY_THE_PROGRAM =
      List.of("tokens", "addresses", "managed");

  private static String calls;

  @TempDir Path folder;

  @BeforeAll
  static void buildLibrary(@TempDir Path shared) {
    calls = CallsLibrary.flag(shared);
  }

  @ParameterizedTest
  @EnumSource(Condition.class)
  void theProgramsResultsStayAndTheReportIsRightOrSaysThatItIsNot(Condition condition)
      throws IOException {
    assumeTrue(condition != Condition.VIRTUAL_THREADS || Runtime.version().feature() >= 21);
    boolean starved = condition == Condition.FULL_HEAP || condition == Condition.STACK_EDGE;
    String results = results(program(condition).flags("-Dmemtrace.enabled=false").run());
    assertThat(results).startsWith("threw 0, unmounted 0");

    Path file = folder.resolve("library.jfr");
    Outcome outcome = program(condition).recording(file).run();
    assertThat(results(outcome)).isEqualTo(results);
    Reported report = readable(file);
    assertThat(report.exact()).as(report.messages()).isEqualTo(!starved);
    if (report.exact()) {
      assertThat(REPORTED_BY_THE_PROGRAM)
          .allSatisfy(
              space ->
                  assertThat(report.figure(space, "live")).isEqualTo(held(outcome).get(space)));
    }

    file = folder.resolve("full.jfr");
    Outcome traced = program(condition).flags(AGENT).recording(file).run();
    assertThat(results(traced)).isEqualTo(results);
    // Inside a transformer the ledger counts, but no event may be written.
    agree(traced, readable(file), !starved && condition != Condition.TRANSFORMER);

    file = folder.resolve("late.jfr");
    traced = program(condition).flags(AGENT, "-Dlate=" + file).run();
    assertThat(results(traced)).isEqualTo(results);
    agree(traced, readable(file), !starved);
  }

  private static void agree(Outcome outcome, Reported report, boolean exact) {
    assertThat(report.exact()).as(report.messages()).isEqualTo(exact);
    List<String> others =
        List.of(
            "mapped:file",
            "pool:netty",
            "pool:arrow",
            "tokens",
            "addresses",
            "device:0",
            "managed");
    assertThat(report.figure("Torture.afterwards", "host", "live"))
        .isEqualTo(7L * Torture.AFTERWARDS);
    for (String space : others) {
      assertThat(report.figure("Torture.afterwards", space, "live"))
          .as(space)
          .isEqualTo(Torture.AFTERWARDS);
    }
    // The native hooks need neither heap nor much stack, so they miss nothing under any hardship.
    Map<String, Long> held = held(outcome);
    assertThat(CallsLibrary.libraries(report, "native:malloc"))
        .containsEntry(CallsLibrary.NAME, held.remove("native:malloc"));
    assertThat(report.figure("Torture.afterwards/Malloc.allocate", "native:malloc", "live"))
        .isEqualTo(Torture.AFTERWARDS);
    if (exact) {
      held.forEach(
          (space, bytes) -> assertThat(heldInScopes(report, space)).as(space).isEqualTo(bytes));
    }
  }

  /** The JDK and Netty hold a little of their own, outside the program's scopes. */
  private static long heldInScopes(Reported report, String space) {
    return report.paths().entrySet().stream()
        .filter(path -> !path.getKey().contains("/") && !path.getKey().equals("(unscoped)"))
        .mapToLong(path -> path.getValue().path("spaces").path(space).path("live").asLong())
        .sum();
  }

  /** The JDK reads the file too, and no loss is blamed on JFR, the file or the program. */
  private static Reported readable(Path file) {
    Child.run(Jvm.tool("jfr", "summary", file)).expect(0);
    Reported report = Cli.analyze(file);
    assertThat(report.warnings())
        .as(report.messages())
        .isSubsetOf("reports-lost", "events-missing");
    if (report.warnings().contains("events-missing")) {
      assertThat(report.messages()).contains("The library counted lost reports in that time");
    }
    return report;
  }

  private Jvm program(Condition condition) throws IOException {
    Jvm jvm =
        SimulatedGpu.withProbe(Jvm.of(Torture.class))
            .classPath(
                Traced.jars("netty-", "arrow-memory-core", "arrow-memory-unsafe", "slf4j-api"))
            .flags("--add-opens=java.base/java.nio=ALL-UNNAMED")
            .flags("-Xmx24m", "-XX:MaxDirectMemorySize=256m", "-XX:+UseSerialGC", "-Xss300k")
            .flags("-Djdk.virtualThreadScheduler.maxPoolSize=1", calls)
            .arguments(condition, SEED);
    if (condition == Condition.STACK_EDGE) {
      // Optimized frames differ in size, so a scope's end can overflow where its beginning did not.
      jvm.optimized().flags("-XX:CompileThresholdScaling=0.2");
    }
    if (condition == Condition.TRANSFORMER) {
      jvm.flags(Jvm.agentOf(OtherAgent.class, folder));
    }
    return Arenas.INCUBATING ? jvm.flags("--add-modules=jdk.incubator.foreign") : jvm;
  }

  private static String results(Outcome outcome) {
    assertThat(outcome.expect(0).err()).doesNotContain("memtrace:");
    return outcome.out().lines().filter(line -> line.startsWith("threw")).findFirst().orElseThrow();
  }

  private static Map<String, Long> held(Outcome outcome) {
    return outcome
        .out()
        .lines()
        .dropWhile(line -> !line.startsWith("threw"))
        .skip(1)
        .map(line -> line.split(" ", -1))
        .collect(Collectors.toMap(words -> words[0], words -> Long.valueOf(words[1])));
  }
}
