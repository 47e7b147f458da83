package io.memtrace.system.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.cuda.SimulatedGpu;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Machine;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "they need signals and /proc")
class LoadIT {
  @TempDir Path folder;

  @Test
  void aBusyJvmGetsEverySpaceAndShowsOnlyItsRealLeaks() throws IOException {
    Path recording = folder.resolve("later.jfr");
    Jvm program =
        Jvm.withoutLibrary(BusyProgram.class)
            .classPath(
                Traced.jars("netty-", "arrow-memory-core", "arrow-memory-netty", "slf4j-api"))
            .flags("--add-opens=java.base/java.nio=ALL-UNNAMED", "-Dio.netty.noUnsafe=false")
            .arguments(folder.resolve("mapped"));
    List<JsonNode> holders;
    Path jar;
    try (Child jvm = ready(program)) {
      Outcome first =
          load(jvm, "--scope", "*.BusyProgram::churn", "--agent", "sites=all").expect(0);
      jar = agentJarOf(jvm);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(jar.getParent())))
          .isEqualTo("rwx------");
      Outcome second =
          load(
                  jvm,
                  "--scope=*.BusyProgram::leak",
                  "--scope=No::no",
                  "--agent=pools=off",
                  "--recording",
                  recording)
              .expect(0);
      jvm.say("settle");
      jvm.awaitOutput("settled");
      String top = Child.run(Cli.command("top", jvm.pid(), "--format", "json")).expect(0).out();
      holders = Reported.tree(top).get("holders").valueStream().toList();

      assertThat(first.err()).contains("loaded the agent").doesNotContain("left ");
      assertThat(first.out()).contains("Tracking began late");
      assertThat(second.err())
          .contains("has the agent already", "cannot change to pools=off", "'No::no' matches no");
      assertThat(Reported.tree(top).get("lost_reports").asLong()).isZero();
      Outcome ended = jvm.finish().expect(0);
      assertThat(ended.out().lines()).containsExactly("ready", "settled");
      assertThat(ended.err()).doesNotContain("Exception", "not added");
    }

    assertThat(jar.getParent()).doesNotExist();
    assertThat(holders)
        .filteredOn(holder -> !holder.has("pool") && !isNative(holder))
        .map(LoadIT::describe)
        .containsExactlyInAnyOrder(
            "BusyProgram.leak: host 1001",
            "BusyProgram.leak: host 20000",
            "BusyProgram.leak: mapped:file 30003",
            "BusyProgram.leak: pool:netty 12003 BusyProgram.keep",
            "BusyProgram.leak: pool:arrow 8192 (allocator query)");
    if (Machine.hasNativeLibrary()) {
      // The JDK's class loading keeps some too, which is less than one Deflater's 256 KiB.
      assertThat(holders)
          .filteredOn(holder -> isNative(holder) && holder.get("live").asLong() > 200_000)
          .map(holder -> holder.get("site").asText().replaceAll(":.*", ""))
          .containsExactly("BusyProgram.leak");
    }
    Reported later = Cli.analyze(recording);
    assertThat(later.json().get("from_start").asBoolean()).isFalse();
    assertThat(later.warnings()).containsOnly("totals-only");
    assertThat(Cli.run("why", recording).expect(0).out()).contains("Tracking began late");
  }

  @Test
  void aLibraryThatIsInUseKeepsItsOwnLedgerWholeBesideTheAgents() {
    Path theirs = folder.resolve("theirs.jfr");
    Jvm program =
        SimulatedGpu.withProbe(Jvm.of(GpuProgram.class)).recording(theirs, "settings=none");
    try (Child jvm = ready(program)) {
      assertThat(load(jvm).expect(0).err()).contains("keeps a ledger of its own");
      jvm.say("");

      assertThat(jvm.finish().expect(0).out().lines()).containsExactly("ready", "own 77");
    }
    List<Reported> ledgers = Cli.processes(theirs);
    assertThat(ledgers)
        .map(
            ledger ->
                List.of(
                    ledger.json().get("from_start").asBoolean(),
                    ledger.figure("device:0", "allocated"),
                    ledger.figure("device:0", "live")))
        .containsExactly(List.of(true, 1001L, 0L), List.of(false, 3003L, 3003L));
  }

  @Test
  void aJvmWithoutTheAgentIsToldHowToGetItAndWhichFlagAllowsThat() {
    Jvm program =
        Jvm.of(GrowingProgram.class).flags("-XX:-EnableDynamicAgentLoading", "-Dmemtrace.idle");
    try (Child jvm = ready(program)) {
      assertThat(Child.run(Cli.command("top", jvm.pid())).expect(3).err())
          .contains("has no agent", "memtrace attach " + jvm.pid() + " --load");
      assertThat(load(jvm).expect(3).err()).contains("-XX:+EnableDynamicAgentLoading");
      assertThat(Cli.run("attach", jvm.pid(), "--scope", "A::b").expect(2).err())
          .contains("need --load");

      assertThat(jvm.finish().expect(0)).isEqualTo(new Outcome(0, "ready\n", ""));
    }
  }

  private static Child ready(Jvm program) {
    Child jvm = program.start();
    jvm.awaitOutput("ready");
    return jvm;
  }

  private static Outcome load(Child jvm, Object... options) {
    Stream<Object> command = Stream.of("attach", jvm.pid(), "--load", "--duration", "100ms");
    return Child.run(Cli.command(Stream.concat(command, Stream.of(options)).toArray()));
  }

  private static Path agentJarOf(Child jvm) {
    return Child.run(List.of("ls", "-l", "/proc/" + jvm.pid() + "/fd"))
        .out()
        .lines()
        .filter(line -> line.endsWith("/memtrace-agent.jar"))
        .map(line -> Path.of(line.substring(line.indexOf("-> ") + 3)))
        .findFirst()
        .orElseThrow();
  }

  private static boolean isNative(JsonNode holder) {
    return holder.get("space").asText().startsWith("native:");
  }

  private static String describe(JsonNode holder) {
    assertThat(holder.get("site").asText()).matches("(BusyProgram|RawMemory)\\..*");
    return "%s: %s %s %s"
        .formatted(
            holder.at("/path/0").asText(),
            holder.get("space").asText(),
            holder.get("live"),
            holder.path("last_seen").asText().replaceAll(":.*", ""))
        .strip();
  }
}
