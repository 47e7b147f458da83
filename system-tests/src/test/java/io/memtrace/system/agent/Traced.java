package io.memtrace.system.agent;

import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Outcome;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A program that has run to its end under the agent. */
public record Traced(Outcome outcome, Path recording) {
  public static final Path AGENT = Jvm.projectFile("agent/target/memtrace-agent.jar");

  static Traced run(Jvm jvm, Path folder, String... options) {
    Path recording = folder.resolve("traced.jfr");
    String all =
        String.join(
            ",", Stream.concat(Stream.of(options), Stream.of("recording=" + recording)).toList());
    Outcome outcome = jvm.flags("-javaagent:" + AGENT + "=" + all).run().expect(0);
    return new Traced(outcome, recording);
  }

  Figures figures() {
    return Figures.of(recording);
  }

  /** The jars on the tests' own class path whose names start in one of these ways. */
  public static Path[] jars(String... prefixes) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(jar -> Stream.of(prefixes).anyMatch(jar.getFileName().toString()::startsWith))
        .toArray(Path[]::new);
  }

  /** The number that the program printed after a word. */
  public long printed(String word) {
    return outcome
        .out()
        .lines()
        .filter(line -> line.startsWith(word + " "))
        .map(line -> Long.valueOf(line.substring(word.length() + 1)))
        .findFirst()
        .orElseThrow();
  }
}
