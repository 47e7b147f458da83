package io.memtrace.analyzer.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.analysis.BlockList;
import io.memtrace.analyzer.analysis.Reading;
import io.memtrace.analyzer.analysis.ReadingValues;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Each block's readings in KiB, in the layout of the Celeritas simulation code's memory output. */
final class CeleritasReport implements Report {
  private static final List<Reading> HOST = List.of(Reading.CPU_DELTA, Reading.CPU_HWM);
  private static final List<Reading> HOST_AND_DEVICE =
      List.of(Reading.CPU_DELTA, Reading.CPU_HWM, Reading.GPU_DELTA, Reading.GPU_USAGE);

  @Override
  public void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException {
    try (BlockList blocks = new BlockList()) {
      analyzer.analyze(analyzer.only("the celeritas format"), blocks);
      try (JsonGenerator json = Json.open(out)) {
        json.writeStartObject();
        json.writeArrayFieldStart("memory");
        for (BlockList.Entry entry : blocks) {
          write(entry, json);
        }
        json.writeEndArray();
        json.writeEndObject();
      }
    }
  }

  private static void write(BlockList.Entry entry, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("label", entry.block().path().label());
    if (entry.parentIndex() >= 0) {
      json.writeNumberField("parent_index", entry.parentIndex());
    }
    ReadingValues readings = entry.block().readings();
    boolean any = false;
    for (Reading reading : readings.has(Reading.GPU_DELTA) ? HOST_AND_DEVICE : HOST) {
      long kibibytes = readings.get(reading) / 1024;
      if (kibibytes > 0) {
        json.writeNumberField(reading.key(), kibibytes);
        any = true;
      }
    }
    if (any) {
      json.writeStringField("_units", "kibi");
    }
    json.writeEndObject();
  }
}
