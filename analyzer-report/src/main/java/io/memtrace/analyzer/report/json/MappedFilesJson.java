package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.model.MappedFile;
import io.memtrace.analyzer.result.ProcessFigures;
import java.io.IOException;

/** Writes the largest mapped files. */
final class MappedFilesJson {
  private MappedFilesJson() {}

  static void write(String key, ProcessFigures process, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart(key);
    for (MappedFile file : process.footprint().mappedFiles()) {
      json.writeStartObject();
      json.writeStringField("name", file.name());
      json.writeNumberField("mapped", file.mapped());
      json.writeNumberField("resident", file.resident());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
