package io.memtrace.system.pools;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.agent.Traced;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Jvm;
import io.memtrace.system.support.Reported;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A program's run under the agent, with a site for every buffer. */
record Pools(Traced traced, Reported report) {
  static Pools run(Jvm jvm, Path folder, String settings, String... options) {
    Path file = folder.resolve("pools.jfr");
    jvm.flags("-javaagent:" + Traced.AGENT + "=sites=all," + String.join(",", options))
        .recording(file, Jvm.settings(settings));
    return new Pools(new Traced(jvm.run().expect(0), file), Cli.analyze(file));
  }

  /** What {@code leaks --stacks --lines} lists in a space. */
  List<JsonNode> holders(String space) {
    return Cli.json("leaks", traced.recording(), "--stacks", "--lines")
        .requiredAt("/processes/0/holders")
        .valueStream()
        .filter(holder -> holder.get("space").asText().equals(space))
        .toList();
  }

  /** Each failed allocation's space and size. */
  List<String> failures() {
    return report
        .json()
        .path("failed_allocations")
        .valueStream()
        .map(failure -> failure.get("space").asText() + " " + failure.get("bytes"))
        .toList();
  }

  /** The agent's own lines, but for the one that a build with no C compiler causes. */
  Stream<String> notices() {
    return traced
        .outcome()
        .err()
        .lines()
        .filter(line -> line.startsWith("memtrace:") && !line.contains("native memory"));
  }
}
