package io.memtrace.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.memtrace.Memtrace;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library in JVMs that are set up in different ways. */
class RuntimesIT {
  @TempDir Path folder;

  @Test
  void trafficWorksWithOnlyTheBaseModuleAndMisuseIsLoggedOnce() {
    Outcome outcome = program("traffic").flags("--limit-modules", "java.base").run().expect(0);

    assertThat(outcome.out()).isEqualTo("live 37\n");
    assertThat(outcome.err()).containsOnlyOnce("negative size");
  }

  @Test
  void usingTheLibraryDoesNotStartTheRecorder() {
    String loaded = program("traffic").flags("-Xlog:class+load").run().expect(0).out();

    assertThat(loaded).contains("live 37").doesNotContain("AllocationEvent", "MetadataRepository");
  }

  @Test
  void thePropertyTurnsEverythingOff() {
    Path file = folder.resolve("off.jfr");

    Outcome outcome = program("traffic").flags("-Dmemtrace.enabled=false").recording(file).run();

    assertThat(outcome.expect(0).out()).isEqualTo("live 0\n");
    assertThat(Cli.run("analyze", file).expect(3).err()).contains("no memtrace events");
  }

  @Test
  void itRecordsAsANamedModule() {
    Path file = folder.resolve("module.jfr");
    Jvm.withoutLibrary(Programs.class)
        .flags("-p", Jvm.locationOf(Memtrace.class).toString(), "--add-modules", "io.memtrace")
        .arguments("traffic")
        .recording(file, "+memtrace.Reading#blocks=none")
        .run()
        .expect(0);

    Reported report = Cli.analyze(file);

    assertThat(report.figure("work", "host", "live")).isEqualTo(37);
    assertThat(report.path("work").get("calls_read").asInt()).isZero();
  }

  @Test
  void virtualThreadsKeepTheirOwnBlocksAcrossASleep() {
    Path file = folder.resolve("virtual.jfr");
    program("virtual").recording(file).run().expect(0);

    Reported report = Cli.analyze(file, "--blocks");

    assertThat(report.warnings()).isEmpty();
    assertThat(report.paths()).containsOnlyKeys("server", "server/request");
    assertThat(report.blocks().subList(1, 201))
        .allMatch(block -> Reported.figure(block, "host", "peak") == 101);
  }

  @Test
  void scopesPastTheDeepestLevelMergeIntoOtherAndEveryFormatCopes() {
    Path file = folder.resolve("deep.jfr");
    program("deep").recording(file).run().expect(0);

    Reported report = Cli.analyze(file);

    assertThat(report.exact()).isTrue();
    assertThat(report.warnings()).containsExactly("limit-reached");
    assertThat(report.figure("level", "host", "live")).isEqualTo(600);
    assertThat(report.figure("level/".repeat(512) + "(other)", "host", "live")).isEqualTo(88);
    assertThat(Cli.run("analyze", file, "--all").expect(0).out()).contains("[513] (other)");
    assertThat(Cli.run("analyze", file, "--format", "flamegraph").expect(0).out())
        .contains("(other)");
  }

  @Test
  void theJdksOwnToolShowsSizesAndNoStackUnlessAsked() {
    Path file = folder.resolve("print.jfr");
    program("traffic").recording(file).run().expect(0);

    String printed =
        Child.run(Jvm.tool("jfr", "print", "--categories", "memtrace", file)).expect(0).out();

    assertThat(printed)
        .contains("bytes = 37 bytes", "label = \"work\"")
        .doesNotContain("stackTrace = [");
  }

  @Test
  void stacksContinueAPathWithoutTheLibrarysFrames() {
    Path file = folder.resolve("stacks.jfr");
    program("traffic").recording(file, Jvm.settings("stacks")).run().expect(0);
    String main = Programs.class.getName();

    assertThat(Cli.run("analyze", file, "--stacks", "--format", "folded").out())
        .isEqualTo("work;" + main + ".main;" + main + ".traffic 37\n");
    assertThat(Cli.run("analyze", file, "--stacks").out())
        .containsSubsequence("work", "at Programs.traffic:", "from Programs.main");
    assertThat(Cli.run("analyze", file, "--format", "folded").out()).isEqualTo("work 37\n");
  }

  private static Jvm program(String name) {
    return Jvm.of(Programs.class).arguments(name);
  }
}
