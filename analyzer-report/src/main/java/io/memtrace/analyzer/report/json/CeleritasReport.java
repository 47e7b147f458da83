package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.blocks.BlockList;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.result.ProcessFigures;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Each block's readings in KiB, in the layout of the Celeritas simulation code's memory output. */
public final class CeleritasReport {
  private static final List<Reading> HOST = List.of(Reading.CPU_DELTA, Reading.CPU_HWM);
  private static final List<Reading> HOST_AND_DEVICE =
      List.of(Reading.CPU_DELTA, Reading.CPU_HWM, Reading.GPU_DELTA, Reading.GPU_USAGE);

  private CeleritasReport() {}

  public static ProcessFigures write(AnalysisRun run, OutputStream out) throws IOException {
    try (BlockList blocks = new BlockList()) {
      ProcessFigures process = run.figures(blocks);
      try (JsonGenerator json = Json.open(out)) {
        json.writeStartObject();
        json.writeArrayFieldStart("memory");
        for (BlockList.Entry entry : blocks) {
          write(entry, json);
        }
        json.writeEndArray();
        json.writeEndObject();
      }
      return process;
    }
  }

  private static void write(BlockList.Entry entry, JsonGenerator json) throws IOException {
    CommonKeys.startEntry(entry.block().path().label(), entry.parentIndex(), json);
    MeasuredValues<Reading> readings = entry.block().readings();
    boolean any = false;
    for (Reading reading : readings.has(Reading.GPU_DELTA) ? HOST_AND_DEVICE : HOST) {
      long kibibytes = readings.orZero(reading) / 1024;
      if (kibibytes > 0) {
        json.writeNumberField(reading.toString(), kibibytes);
        any = true;
      }
    }
    if (any) {
      json.writeStringField("_units", "kibi");
    }
    json.writeEndObject();
  }
}
