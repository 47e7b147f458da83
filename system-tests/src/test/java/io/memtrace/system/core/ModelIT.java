package io.memtrace.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.memtrace.system.support.Cli;
import io.memtrace.system.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import jdk.jfr.FlightRecorder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class ModelIT {
  private static final Set<String> NOT_MODELLED = Set.of("peak_time", "complete");

  @Property(tries = 30, seed = "20261225", shrinking = ShrinkingMode.OFF)
  void everyFigureIsWhatItsDefinitionGives(@ForAll long seed, @ForAll boolean late)
      throws IOException {
    Path folder = Files.createTempDirectory("memtrace-model");
    History history;
    Path file;
    try (RandomProgram program = new RandomProgram(new Random(seed))) {
      history = program.history;
      program.run(late ? 60 : 0);
      history.recordingStart = history.now;
      file =
          InProcess.record(
              folder,
              () -> {
                program.run(70);
                FlightRecorder.getFlightRecorder().takeSnapshot().close();
                program.run(70);
              });
    }

    Reported report = Cli.analyze(file, "--blocks");

    assertThat(report.exact()).as(report.messages()).isTrue();
    comparePaths(report, history);
    compareBlocks(report, history);
    Files.delete(file);
    Files.delete(folder);
  }

  private static void comparePaths(Reported report, History history) {
    Set<String> paths = new TreeSet<>(Set.of("(unscoped)"));
    history.blocks.forEach(block -> paths.add(History.pathOf(block)));
    for (String space : RandomProgram.SPACES) {
      compare(report.json(), space, history.ofProcess(space), "the process");
      for (String path : paths) {
        JsonNode entry = report.paths().getOrDefault(path, MissingNode.getInstance());
        compare(entry, space, history.ofPath(path, space), path);
        assertThat(entry.path("calls").asInt()).as(path).isEqualTo(history.calls(path).size());
        assertThat(copied(entry)).as(path).isEqualTo(history.copied(History.path(path)));
      }
    }
  }

  private static void compareBlocks(Reported report, History history) {
    List<History.Block> recorded = history.recordedBlocks();
    List<JsonNode> listed = report.blocks();
    int early = listed.size() - recorded.size();
    assertThat(history.blocks)
        .filteredOn(
            b ->
                b.began <= history.recordingStart
                    && b.ended > history.recordingStart
                    && b.ended != History.NEVER)
        .hasSize(early);
    assertThat(listed.subList(0, early))
        .allMatch(b -> b.get("partial").asBoolean() && !b.has("spaces"));
    for (int i = 0; i < recorded.size(); i++) {
      History.Block block = recorded.get(i);
      JsonNode entry = listed.get(early + i);
      String where = "block " + i + ", " + History.pathOf(block);
      assertThat(entry.has("partial")).as(where).isEqualTo(block.ended == History.NEVER);
      assertThat(copied(entry)).as(where).isEqualTo(history.copied(block::contains));
      if (recorded.contains(block.parent)) {
        assertThat(entry.get("parent_index").asInt())
            .as(where)
            .isEqualTo(early + recorded.indexOf(block.parent));
      } else if (block.parent != null
          && block.parent.ended > history.recordingStart
          && block.parent.ended != History.NEVER) {
        assertThat(listed.get(entry.get("parent_index").asInt()).get("label").asText())
            .isEqualTo(block.parent.label);
      } else {
        assertThat(entry.has("parent_index")).as(where).isFalse();
      }
      for (String space : RandomProgram.SPACES) {
        Map<String, Long> expected = history.ofBlock(block, space);
        boolean used = expected.get("allocations") + expected.get("frees") > 0;
        compare(entry, space, used ? expected : Map.of(), where);
      }
    }
  }

  /** A figure that the model lacks must be absent, and so must a space with nothing but zeros. */
  private static void compare(
      JsonNode entry, String space, Map<String, Long> expected, String where) {
    Map<String, Long> actual = new TreeMap<>();
    entry.path("spaces").path(space).properties().stream()
        .filter(figure -> !NOT_MODELLED.contains(figure.getKey()))
        .forEach(figure -> actual.put(figure.getKey(), figure.getValue().asLong()));
    boolean isLeftOut = expected.values().stream().allMatch(value -> value == 0);
    assertThat(actual).as("%s in %s", where, space).isEqualTo(isLeftOut ? Map.of() : expected);
  }

  private static long copied(JsonNode entry) {
    return entry.path("copies").path("device_to_device").path("bytes").asLong();
  }
}
