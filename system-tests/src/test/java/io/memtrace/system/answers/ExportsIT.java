package io.memtrace.system.answers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.memtrace.system.support.Child;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Installed;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportsIT {
  @TempDir Path folder;

  @Test
  void theCsvHasARowForEachAllocationFreeAndCopy() throws IOException {
    Path file = folder.resolve("events.csv");
    Cli.run("analyze", Recorded.job(), "-o", file).expect(0);
    String pid = Cli.analyze(Recorded.job()).json().get("pid").asText();
    String formula = "\"'=1+1,\"\"x\"\"\n数据\"";
    assertThat(
            Files.readString(file)
                .replaceAll("(?m)^[-0-9]{10}T[:0-9]{8}\\.\\d{6}Z,main,", "")
                .replace("," + pid + ",0\n", "\n"))
        .isEqualTo(
            """
            time,thread,space,bytes,live,path,owner,event,direction,pid,process
            host,60,60,run/a,run/a,allocation,
            host,60,0,run/a,run/a,free,
            host,40,40,run/b,run/b,allocation,
            host,41,81,run/c,run/c,allocation,
            host,40,41,run,run/b,free,
            device:0,1000,1000,solve/warm-up,solve/warm-up,allocation,
            device:1,300,300,solve/warm-up,solve/warm-up,allocation,
            device:1,300,0,solve/warm-up,solve/warm-up,free,
            device:0,200,1200,solve/warm-up,solve/warm-up,allocation,
            """
                + ",400,,solve/step,,copy,host_to_device\n".repeat(10)
                + ("'@pool,7,7," + formula + "," + formula + ",allocation,\n")
                + "pinned,9,9,(unscoped),(unscoped),allocation,\n"
                + "pinned,9,0,(unscoped),(unscoped),free,\n");
  }

  @Test
  void aSpaceChoosesRowsAndAnUnknownOneIsRefused() {
    assertThat(export(Recorded.job(), "csv", "--space", "pinned").lines()).hasSize(3);
    for (String format : List.of("csv", "trace", "pprof")) {
      Cli.run("analyze", Recorded.job(), "--format", format, "--space", "nowhere").expect(2);
    }
  }

  @Test
  void aRaftRowCoversARunInOneBlockAndSumsTheDevices() {
    String none = "0,0,0,0";
    String host = "41,41,141,100";
    String device = "1200,1200,1500,300";
    assertThat(export(Recorded.job(), "raft-csv").replaceAll("(?m)^\\d+,", ""))
        .endsWith(
            "large_workspace_total_freed,nvtx_depth,nvtx_range\n"
                + raftRow("0,60,60,60", none, none, "2,a")
                + raftRow("40,40,100,60", none, none, "2,b")
                + raftRow("81,81,141,60", none, none, "2,c")
                + raftRow("41,81,141,100", none, none, "1,run")
                + raftRow(host, none, "1200,1300,1500,300", "2,warm-up")
                + raftRow(host, none, device, "1,\"'=1+1,\"\"x\"\"\n数据\"")
                + raftRow(host, "0,9,9,9", device, "0,"));
  }

  @Test
  void eachCallOfAPathIsARaftRowOfItsOwn() {
    assertThat(export(Recorded.server("late"), "raft-csv").lines())
        .filteredOn(row -> row.endsWith(",1,pool"))
        .hasSize(Server.ROUNDS);
    Cli.run("analyze", Recorded.job(), Recorded.changedJob(), "--format", "raft-csv").expect(2);
  }

  @Test
  void theTraceHasEveryBlockAndItsSlicesNest() {
    List<JsonNode> slices = events(export(Recorded.job(), "trace"), "X");
    assertThat(slices)
        .extracting(slice -> slice.get("name").asText())
        .containsExactlyInAnyOrderElementsOf(
            Cli.analyze(Recorded.job(), "--blocks").blocks().stream()
                .map(block -> block.get("label").asText())
                .toList());
    for (JsonNode a : slices) {
      for (JsonNode b : slices) {
        boolean crosses = start(a) < start(b) && start(b) < end(a) && end(a) < end(b);
        assertThat(crosses && a.get("tid").equals(b.get("tid"))).as("%s and %s", a, b).isFalse();
      }
    }
    assertThat(slices.stream().map(slice -> slice.get("tid")).distinct()).hasSize(2);
  }

  @Test
  void aSpaceIsACounterWithEveryChange() {
    assertThat(events(export(Recorded.job(), "trace", "--space", "host"), "C"))
        .extracting(counter -> counter.at("/args/live").asInt())
        .containsExactly(60, 0, 40, 81, 41, 41);
    List<JsonNode> light = events(export(Recorded.server("light"), "trace"), "C");
    assertThat(light).hasSizeGreaterThan(5);
    assertThat(light.get(light.size() - 1).at("/args/live").asLong())
        .isEqualTo(Cli.analyze(Recorded.server("light")).figure("host", "live"));
  }

  @ParameterizedTest
  @CsvSource({
    "alloc_objects, allocations",
    "alloc_space, allocated",
    "inuse_objects, live_allocations",
    "inuse_space, live",
    "peak_space, peak"
  })
  void theRealPprofPrintsTheTotalsOfTheJson(String sampleType, String figure) {
    Path late = Recorded.server("late");
    Reported json = Cli.analyze(late);
    String top = pprof(late, sampleType, "--stacks", "--metric", "at_peak");
    assertThat(top)
        .containsPattern("Total samples = " + json.figure("host", figure) + "B? ")
        .contains("Server.forget", "does not reach back");
    long pool = json.figure("pool", "host", figure.equals("peak") ? "at_peak" : figure);
    assertThat(top).containsPattern(" " + pool + "B? +[0-9.e-]+% +pool\n");
  }

  @Test
  void aProfileHoldsOneSpaceAndKeepsItsLabels() {
    assertThat(pprof(Recorded.job(), "inuse_space")).contains("Space: device:0", "= 1200B");
    assertThat(pprof(Recorded.job(), "inuse_space", "--space", "@pool"))
        .contains("= 7B", "=1+1,\"x\"\\n数据");
    Cli.onTerminal(Map.of(), "analyze", Recorded.job(), "--format", "pprof").expect(2);
  }

  private String pprof(Path recording, String sampleType, Object... options) {
    Path file = folder.resolve("memory.pb.gz");
    Cli.run(
            Stream.concat(Stream.of("analyze", recording, "-o", file), Stream.of(options))
                .toArray())
        .expect(0);
    return top(file, sampleType);
  }

  static String top(Path file, String sampleType) {
    String go = Installed.require("go");
    String unit = sampleType.endsWith("space") ? "-unit=B" : "-unit=count";
    return Child.run(
            List.of(
                go,
                "tool",
                "pprof",
                "-top",
                "-nodefraction=0",
                unit,
                "-sample_index=" + sampleType,
                file.toString()))
        .expect(0)
        .out();
  }

  static String export(Path recording, String format, Object... options) {
    Stream<Object> command = Stream.of("analyze", recording, "--format", format);
    return Cli.run(Stream.concat(command, Stream.of(options)).toArray()).expect(0).out();
  }

  static List<JsonNode> events(String trace, String phase) {
    return Reported.tree(trace)
        .get("traceEvents")
        .valueStream()
        .filter(event -> event.get("ph").asText().equals(phase))
        .toList();
  }

  private static String raftRow(String host, String pinned, String device, String range) {
    return String.join(",", host, pinned, "0,0,0,0", device, "0,0,0,0,0,0,0,0", range) + "\n";
  }

  private static long start(JsonNode slice) {
    return Math.round(slice.get("ts").asDouble() * 1000);
  }

  private static long end(JsonNode slice) {
    return start(slice) + Math.round(slice.get("dur").asDouble() * 1000);
  }
}
