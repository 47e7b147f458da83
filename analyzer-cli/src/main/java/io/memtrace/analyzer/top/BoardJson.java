package io.memtrace.analyzer.top;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.attach.AgentStatus;
import io.memtrace.analyzer.attach.AgentStatus.Holder;
import io.memtrace.analyzer.report.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Writes a board as JSON. */
final class BoardJson {
  private BoardJson() {}

  static void write(Board board, OutputStream out) throws IOException {
    Reading reading = board.reading();
    try (JsonGenerator json = Json.open(out)) {
      json.writeStartObject();
      json.writeNumberField("schema", Json.SCHEMA);
      json.writeNumberField("pid", reading.pid());
      json.writeBooleanField("from_start", reading.status().lateStart() == 0);
      json.writeNumberField("lost_reports", reading.status().lostReports());
      Json.number("resident", ifKnown(reading.resident()), json);
      Json.number("limit", ifKnown(reading.limit()), json);
      json.writeObjectFieldStart("spaces");
      for (AgentStatus.Space space : reading.status().spaces()) {
        json.writeObjectFieldStart(space.name());
        json.writeNumberField("live", space.live());
        json.writeBooleanField("complete", space.complete());
        json.writeNumberField("unlisted_holders", space.unlisted());
        json.writeEndObject();
      }
      json.writeEndObject();
      json.writeArrayFieldStart("holders");
      for (Board.Row row : board.rows()) {
        write(row, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void write(Board.Row row, JsonGenerator json) throws IOException {
    Holder holder = row.holder();
    json.writeStartObject();
    json.writeStringField("space", holder.space());
    texts("path", holder.path(), json);
    json.writeStringField("site", holder.site());
    json.writeNumberField("live", holder.live());
    json.writeNumberField("count", holder.count());
    Json.number("bytes_per_second", row.perSecond(), json);
    if (holder.estimated()) {
      json.writeBooleanField("estimated", true);
    }
    text("last_seen", holder.lastSeen(), json);
    text("pool", holder.stack().pool(), json);
    texts("stack", holder.stack().frames(), json);
    json.writeEndObject();
  }

  private static OptionalLong ifKnown(long bytes) {
    return bytes > 0 ? OptionalLong.of(bytes) : OptionalLong.empty();
  }

  private static void text(String key, @Nullable String text, JsonGenerator json)
      throws IOException {
    if (text != null) {
      json.writeStringField(key, text);
    }
  }

  private static void texts(String key, List<String> texts, JsonGenerator json) throws IOException {
    json.writeFieldName(key);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
