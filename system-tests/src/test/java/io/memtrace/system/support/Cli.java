package io.memtrace.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.analyzer.cli.Main;
import io.memtrace.analyzer.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the packaged {@code memtrace} command: in this JVM for speed, or in one of its own. */
public final class Cli {
  private Cli() {}

  public static Outcome run(Object... arguments) {
    return piped(new byte[0], arguments);
  }

  /** Runs it with these bytes on its standard input. */
  public static Outcome piped(byte[] input, Object... arguments) {
    return run(input, Map.of(), false, arguments);
  }

  /** Runs it as if its standard output were a terminal. */
  public static Outcome onTerminal(Map<String, String> environment, Object... arguments) {
    return run(new byte[0], environment, true, arguments);
  }

  /** The command that starts it in a JVM of its own, with a heap of 256 MiB. */
  public static List<String> command(Object... arguments) {
    List<String> command =
        new ArrayList<>(
            Jvm.tool("java", "-Xmx256m", Jvm.QUICK_START, "-jar", Jvm.locationOf(Main.class)));
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return command;
  }

  /** The JSON report of an input that has exactly one process. */
  public static Reported analyze(Object... arguments) {
    List<Reported> processes = processes(arguments);
    assertThat(processes).hasSize(1);
    return processes.get(0);
  }

  /** The JSON report of each process. */
  public static List<Reported> processes(Object... arguments) {
    return json("analyze", arguments).get("processes").valueStream().map(Reported::new).toList();
  }

  /** What a command prints as JSON. It must succeed. */
  public static JsonNode json(String command, Object... arguments) {
    Object[] all =
        Stream.concat(Stream.of(command, "--format", "json"), Stream.of(arguments)).toArray();
    return Reported.tree(run(all).expect(0).out());
  }

  private static Outcome run(
      byte[] input, Map<String, String> environment, boolean terminal, Object[] arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            new ByteArrayInputStream(input),
            out,
            new PrintStream(err, true, UTF_8),
            environment,
            terminal,
            false);
    int status =
        Main.run(console, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
