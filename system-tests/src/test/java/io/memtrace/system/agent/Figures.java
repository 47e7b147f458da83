package io.memtrace.system.agent;

import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.List;

/** The report on a recording of one process, in the shapes that these tests compare. */
record Figures(Reported process) {
  static Figures of(Path recording) {
    return new Figures(Cli.analyze(recording));
  }

  /** Some of a path's figures in one space. */
  List<Long> of(String path, String space, String... figures) {
    return process.figures(path, space, figures);
  }

  long live(String path) {
    return process.figure(path, "host", "live");
  }

  /** Each failed allocation's outermost label, space and size. */
  List<String> failures() {
    return process
        .json()
        .path("failed_allocations")
        .valueStream()
        .map(
            failure ->
                failure.at("/path/0").asText()
                    + " "
                    + failure.get("space").asText()
                    + " "
                    + failure.get("bytes"))
        .toList();
  }
}
