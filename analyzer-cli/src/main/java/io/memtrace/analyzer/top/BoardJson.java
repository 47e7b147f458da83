package io.memtrace.analyzer.top;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.attach.AgentStatus;
import io.memtrace.analyzer.attach.AgentStatus.Holder;
import io.memtrace.analyzer.report.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalLong;

/** Writes a board as JSON. */
final class BoardJson {
  private BoardJson() {}

  static void write(Board board, OutputStream out) throws IOException {
    Reading reading = board.reading();
    try (JsonGenerator json = Json.openReport(out)) {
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
    Json.texts("path", holder.path(), json);
    json.writeStringField("site", holder.site());
    json.writeNumberField("live", holder.live());
    json.writeNumberField("count", holder.count());
    Json.number("bytes_per_second", row.perSecond(), json);
    Json.flag("estimated", holder.estimated(), json);
    Json.text("last_seen", holder.lastSeen(), json);
    Json.text("pool", holder.stack().pool(), json);
    Json.texts("stack", holder.stack().frames(), json);
    json.writeEndObject();
  }

  private static OptionalLong ifKnown(long bytes) {
    return bytes > 0 ? OptionalLong.of(bytes) : OptionalLong.empty();
  }
}
