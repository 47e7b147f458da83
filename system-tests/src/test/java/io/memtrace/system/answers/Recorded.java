package io.memtrace.system.answers;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/** The recordings of {@link Job} and {@link Server}, each made once for all the tests here. */
final class Recorded {
  private static final Set<String> MADE = new HashSet<>();

  /** Test JVMs run side by side, and one must not rewrite a file that another has mapped. */
  private static final Path FOLDER =
      Jvm.projectFile("system-tests/target/answers/" + ProcessHandle.current().pid());

  private Recorded() {}

  static Path job() {
    return once("job.jfr", file -> Jvm.of(Job.class).recording(file, "settings=none"));
  }

  static Path changedJob() {
    return once(
        "changed.jfr",
        file -> Jvm.of(Job.class).recording(file, "settings=none").arguments("changed"));
  }

  /** One of whole, late, light, short-light, ring and crowded. */
  static Path server(String name) {
    return once(
            "whole.jfr",
            file -> Jvm.of(Server.class).arguments(FOLDER, Jvm.projectFile("settings")))
        .resolveSibling(name + ".jfr");
  }

  /** The start of the first block of {@link #job} that has this label, to the millisecond. */
  static Instant startOf(String label) {
    return Cli.analyze(job(), "--blocks").blocks().stream()
        .filter(block -> block.get("label").asText().equals(label))
        .map(block -> Instant.parse(block.get("start").asText()))
        .findFirst()
        .orElseThrow();
  }

  private static synchronized Path once(String name, Function<Path, Jvm> program) {
    Path file = FOLDER.resolve(name);
    if (!MADE.contains(name)) {
      FOLDER.toFile().mkdirs();
      program.apply(file).run().expect(0);
      MADE.add(name);
    }
    return file;
  }
}
