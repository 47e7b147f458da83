package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.blocks.BlockList;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.MappedFile;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.Block;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Times;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every figure, for a program to read. {@code docs/analyze.md} lists the keys. */
public record JsonReport(JsonGenerator json, Options options) {
  /** Only a budget asks what a path's calls retained. */
  private static final List<Figure> OF_PATHS =
      Figure.ALL.stream().filter(figure -> figure != Figure.RETAINED).toList();

  public static List<ProcessFigures> write(
      List<AnalysisRun> runs, Options options, OutputStream out) throws IOException {
    List<ProcessFigures> processes = new ArrayList<>();
    List<BlockList> blocks = runs.stream().map(run -> new BlockList()).toList();
    try {
      for (int i = 0; i < runs.size(); i++) {
        AnalysisRun run = runs.get(i);
        processes.add(options.blocks() ? run.figures(blocks.get(i)) : run.figures());
      }
      write(processes, blocks, options, out);
    } finally {
      blocks.forEach(BlockList::close);
    }
    return processes;
  }

  private static void write(
      List<ProcessFigures> processes, List<BlockList> blocks, Options options, OutputStream out)
      throws IOException {
    options.requireSpace(processes);
    try (JsonGenerator json = Json.openReport(out)) {
      json.writeArrayFieldStart("processes");
      for (int i = 0; i < processes.size(); i++) {
        new JsonReport(json, options).process(processes.get(i), blocks.get(i));
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private void process(ProcessFigures process, BlockList blocks) throws IOException {
    json.writeStartObject();
    CommonKeys.describe(process, json);
    json.writeObjectFieldStart("spaces");
    for (SpaceFigures space : process.spaces()) {
      if (options.shows(space.name())) {
        json.writeObjectFieldStart(space.name());
        CommonKeys.numbers(Figure.ALL, space.figures(), json);
        if (space.peakTime().isPresent()) {
          json.writeStringField(space.top() + "_time", Times.iso(space.peakTime().getAsLong()));
        }
        json.writeBooleanField("complete", space.complete());
        Json.flag("estimated", space.info().sampled(), json);
        if (space.totalsOnly()) {
          totalsOnly(space.libraries());
        }
        if (space.name().equals(MappedFile.SPACE)) {
          MappedFilesJson.write("files", process, json);
        }
        json.writeEndObject();
      }
    }
    json.writeEndObject();
    CommonKeys.copies(process.copies(), json);
    Map<ScopePath, Integer> pathIndex = new HashMap<>();
    json.writeArrayFieldStart("paths");
    for (PathFigures path : process.paths()) {
      if (!path.node().isFrame()) {
        pathIndex.put(path.node(), path.index());
      }
      path(path);
    }
    json.writeEndArray();
    FailuresJson.write(process, json);
    FootprintJson.write(options.footprintOf(process), json);
    if (options.blocks() && !process.light()) {
      json.writeArrayFieldStart("blocks");
      for (BlockList.Entry entry : blocks) {
        block(entry, pathIndex.getOrDefault(entry.block().path(), -1));
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private void totalsOnly(Libraries libraries) throws IOException {
    json.writeBooleanField("totals_only", true);
    Json.number("resident", libraries.resident(), json);
    json.writeArrayFieldStart("libraries");
    for (Libraries.Library library : libraries.holding()) {
      CommonKeys.startLibrary(library, json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void path(PathFigures path) throws IOException {
    CommonKeys.startEntry(path.label(), path.parentIndex(), json);
    if (path.node().isFrame()) {
      json.writeBooleanField("frame", true);
      Json.flag("estimated", path.estimated().stream().anyMatch(options::shows), json);
    } else {
      json.writeNumberField("calls", path.calls());
      json.writeNumberField("calls_read", path.readings().callsRead());
    }
    Json.number("duration_ns", path.duration(), json);
    CommonKeys.numbers(Reading.ALL, path.readings().values(), json);
    CommonKeys.spaces(path.spaces(), path.estimated(), OF_PATHS, options, json);
    CommonKeys.copies(path.copies(), json);
    json.writeEndObject();
  }

  private void block(BlockList.Entry entry, int pathIndex) throws IOException {
    Block block = entry.block();
    CommonKeys.startEntry(block.path().label(), entry.parentIndex(), json);
    json.writeNumberField("path_index", pathIndex);
    json.writeStringField("thread", block.thread().name());
    boolean hasStart = block.start() != Block.UNKNOWN_TIME;
    if (hasStart) {
      json.writeStringField("start", Times.iso(block.start()));
    }
    if (block.ended()) {
      json.writeStringField("end", Times.iso(block.end()));
    }
    if (hasStart && block.ended()) {
      json.writeNumberField("duration_ns", block.end() - block.start());
    }
    Json.flag("partial", !block.began() || !block.ended(), json);
    CommonKeys.numbers(Reading.ALL, block.readings(), json);
    if (block.began()) {
      CommonKeys.spaces(block.spaces(), Figure.ALL, options, json);
      CommonKeys.copies(block.copies(), json);
    }
    json.writeEndObject();
  }
}
