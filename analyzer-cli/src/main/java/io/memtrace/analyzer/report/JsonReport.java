package io.memtrace.analyzer.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.analysis.Block;
import io.memtrace.analyzer.analysis.BlockList;
import io.memtrace.analyzer.analysis.Copies;
import io.memtrace.analyzer.analysis.Direction;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.FootprintBuilder;
import io.memtrace.analyzer.analysis.MeasuredValues;
import io.memtrace.analyzer.analysis.PathFigures;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.Reading;
import io.memtrace.analyzer.analysis.ReadingValues;
import io.memtrace.analyzer.analysis.ScopePath;
import io.memtrace.analyzer.analysis.SpaceFigures;
import io.memtrace.analyzer.analysis.Times;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** Every figure, for a program to read. {@code docs/analyze.md} lists the keys. */
final class JsonReport implements Report {
  @Override
  public void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException {
    Map<ProcessFigures, BlockList> results = new LinkedHashMap<>();
    Map<ProcessFigures, FootprintBuilder> surveys = new HashMap<>();
    try {
      for (AnalysisRun.Subject subject : analyzer.subjects()) {
        BlockList blocks = new BlockList();
        FootprintBuilder survey = new FootprintBuilder(subject.source(), subject.window());
        ProcessFigures process =
            options.blocks()
                ? analyzer.analyze(subject, blocks, survey)
                : analyzer.analyze(subject, survey);
        results.put(process, blocks);
        surveys.put(process, survey);
      }
      Spaces.require(options.space(), results.keySet());
      try (JsonGenerator json = Json.open(out)) {
        Writer writer =
            new Writer(json, name -> options.space() == null || options.space().equals(name));
        json.writeStartObject();
        json.writeNumberField("schema", Json.SCHEMA);
        json.writeArrayFieldStart("processes");
        for (Map.Entry<ProcessFigures, BlockList> result : results.entrySet()) {
          json.writeStartObject();
          writer.process(result.getKey());
          FootprintBuilder survey = Objects.requireNonNull(surveys.get(result.getKey()));
          FootprintJson.write(survey.footprint(result.getKey()).about(options.space()), json);
          if (options.blocks() && !result.getKey().light()) {
            writer.blocks(result.getKey(), result.getValue());
          }
          json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
      }
    } finally {
      results.values().forEach(BlockList::close);
    }
  }

  private record Writer(JsonGenerator json, Predicate<String> wanted) {
    void process(ProcessFigures process) throws IOException {
      Json.describe(process, json);
      json.writeObjectFieldStart("spaces");
      for (SpaceFigures space : process.spaces()) {
        if (wanted.test(space.name())) {
          json.writeObjectFieldStart(space.name());
          figures(space.figures());
          if (space.peakTime().isPresent()) {
            json.writeStringField("peak_time", Times.iso(space.peakTime().getAsLong()));
          }
          json.writeBooleanField("complete", space.complete());
          json.writeEndObject();
        }
      }
      json.writeEndObject();
      copies(process.copies());
      json.writeArrayFieldStart("paths");
      for (PathFigures path : process.paths()) {
        path(path);
      }
      json.writeEndArray();
      Json.failures(process, json);
    }

    void blocks(ProcessFigures process, BlockList blocks) throws IOException {
      Map<ScopePath, Integer> pathIndex = new HashMap<>();
      process.paths().forEach(path -> pathIndex.put(path.node(), path.index()));
      json.writeArrayFieldStart("blocks");
      for (BlockList.Entry entry : blocks) {
        Block block = entry.block();
        json.writeStartObject();
        json.writeStringField("label", block.path().label());
        if (entry.parentIndex() >= 0) {
          json.writeNumberField("parent_index", entry.parentIndex());
        }
        json.writeNumberField("path_index", pathIndex.getOrDefault(block.path(), -1));
        json.writeStringField("thread", block.thread().name());
        times(block);
        readings(block.readings());
        if (block.began()) {
          spaces(block.spaces());
          copies(block.copies());
        }
        json.writeEndObject();
      }
      json.writeEndArray();
    }

    private void path(PathFigures path) throws IOException {
      json.writeStartObject();
      json.writeStringField("label", path.label());
      PathFigures parent = path.parent();
      if (parent != null) {
        json.writeNumberField("parent_index", parent.index());
      }
      if (path.node().isFrame()) {
        json.writeBooleanField("frame", true);
      } else {
        json.writeNumberField("calls", path.calls());
        json.writeNumberField("calls_read", path.readings().callsRead());
      }
      if (path.duration().isPresent()) {
        json.writeNumberField("duration_ns", path.duration().getAsLong());
      }
      readings(path.readings());
      spaces(path.spaces());
      copies(path.copies());
      json.writeEndObject();
    }

    private void times(Block block) throws IOException {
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
      if (!block.began() || !block.ended()) {
        json.writeBooleanField("partial", true);
      }
    }

    private void spaces(Map<String, MeasuredValues> spaces) throws IOException {
      json.writeObjectFieldStart("spaces");
      for (Map.Entry<String, MeasuredValues> space : spaces.entrySet()) {
        if (wanted.test(space.getKey())) {
          json.writeObjectFieldStart(space.getKey());
          figures(space.getValue());
          json.writeEndObject();
        }
      }
      json.writeEndObject();
    }

    private void figures(MeasuredValues figures) throws IOException {
      for (Figure figure : Figure.values()) {
        if (figures.has(figure)) {
          json.writeNumberField(figure.key(), figures.get(figure));
        }
      }
    }

    private void readings(ReadingValues readings) throws IOException {
      for (Reading reading : Reading.values()) {
        if (readings.has(reading)) {
          json.writeNumberField(reading.key(), readings.get(reading));
        }
      }
    }

    private void copies(Copies copies) throws IOException {
      json.writeObjectFieldStart("copies");
      for (Direction direction : Direction.values()) {
        if (copies.calls(direction) != 0) {
          json.writeObjectFieldStart(direction.key());
          json.writeNumberField("calls", copies.calls(direction));
          json.writeNumberField("bytes", copies.bytes(direction));
          json.writeEndObject();
        }
      }
      json.writeEndObject();
    }
  }
}
