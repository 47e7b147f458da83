package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.report.page.FootprintText;
import io.memtrace.analyzer.result.Footprint;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Times;
import java.io.IOException;

/** A process's {@code footprint} key. {@code docs/resident.md} describes it. */
final class FootprintJson {
  private FootprintJson() {}

  static void write(Footprint footprint, JsonGenerator json) throws IOException {
    if (footprint.isEmpty()) {
      return;
    }
    json.writeObjectFieldStart("footprint");
    json.writeStringField("note", FootprintText.NEED_NOT_BE_RESIDENT);
    Json.number("peak_resident", footprint.peakResident(), json);
    Json.number("container_limit", footprint.containerLimit(), json);
    if (footprint.resident().isPresent()) {
      meter(footprint.resident().get(), json);
    }
    if (!footprint.devices().isEmpty()) {
      json.writeObjectFieldStart("devices");
      for (Footprint.Meter device : footprint.devices()) {
        meter(device, json);
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private static void meter(Footprint.Meter meter, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(meter.name());
    comparison("highest", meter.highest(), json);
    comparison("last", meter.last(), json);
    json.writeEndObject();
  }

  private static void comparison(String key, Footprint.Comparison comparison, JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart(key);
    json.writeStringField("time", Times.iso(comparison.time()));
    json.writeNumberField("measured", comparison.measured());
    json.writeNumberField("untracked", comparison.untracked());
    json.writeNumberField("unaccounted", comparison.unaccounted());
    json.writeArrayFieldStart("parts");
    for (Footprint.Part part : comparison.parts()) {
      json.writeStartObject();
      json.writeStringField("kind", Text.key(part.kind()));
      if (!part.space().isEmpty()) {
        json.writeStringField("space", part.space());
      }
      json.writeNumberField("bytes", part.bytes());
      json.writeStringField("time", Times.iso(part.time()));
      json.writeBooleanField("subtracted", part.kind().isSubtracted());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
