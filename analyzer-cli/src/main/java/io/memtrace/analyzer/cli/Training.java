package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.cli.console.Console;
import java.util.List;

/** Runs the usual commands on a recording in one JVM, whose classes the launcher then saves. */
final class Training {
  private Training() {}

  public static void main(String[] arguments) {
    int status = ExitStatus.DONE;
    for (String command : List.of("why", "analyze", "leaks")) {
      status |= Main.run(Console.system(), command, arguments[0]);
    }
    System.exit(status);
  }
}
