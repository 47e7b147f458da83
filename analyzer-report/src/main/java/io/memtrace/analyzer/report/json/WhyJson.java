package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.why.Attribution;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalLong;

/** Every finding, for a program to read. {@code docs/why.md} lists the keys. */
public final class WhyJson {
  private WhyJson() {}

  public static void write(List<Explanation> answers, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.openReport(out)) {
      json.writeArrayFieldStart("processes");
      for (Explanation answer : answers) {
        write(answer, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void write(Explanation answer, JsonGenerator json) throws IOException {
    json.writeStartObject();
    CommonKeys.identify(answer.id(), answer.span(), json);
    Json.text("ended", answer.ended() == null ? null : Text.key(answer.ended()), json);
    json.writeStringField("summary", answer.headline());
    json.writeBooleanField("growing", answer.growing());
    json.writeObjectFieldStart("resident");
    CommonKeys.resident(answer.resident(), json);
    Json.number("limit", answer.limit(), json);
    Json.number("limit_in_ns", answer.nanosToLimit(), json);
    json.writeEndObject();
    json.writeArrayFieldStart("findings");
    for (Finding finding : answer.findings()) {
      write(finding, json);
    }
    json.writeEndArray();
    CommonKeys.warnings(answer.warnings(), json);
    Json.textsIfAny("notes", answer.notes(), json);
    Json.text("next_step", answer.nextStep(), json);
    json.writeEndObject();
  }

  private static void write(Finding finding, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("cause", finding.cause().key());
    json.writeNumberField("grew", finding.grew());
    json.writeNumberField("now", finding.now());
    json.writeStringField("basis", Text.key(finding.size().basis()));
    Json.flag("estimated", finding.estimated(), json);
    Json.number("resident_at_most", finding.size().residentAtMost(), json);
    CommonKeys.growth(finding.trend(), OptionalLong.empty(), finding.bytesPerSecond(), json);
    Json.flag("maybe_garbage", finding.maybeGarbage(), json);
    Attribution holder = finding.holder();
    if (holder != null) {
      Json.text("space", holder.space(), json);
      Json.text("library", holder.library(), json);
      Json.textsIfAny("path", holder.path(), json);
      Json.text("site", holder.site(), json);
      Json.textsIfAny("stack", holder.stack(), json);
      Json.text("last_seen", holder.lastSeen(), json);
      Json.text("name", holder.name(), json);
      if (holder.count() > 0) {
        json.writeNumberField("count", holder.count());
      }
    }
    json.writeStringField("what", finding.what());
    Json.text("detail", finding.detail().isEmpty() ? null : finding.detail(), json);
    json.writeStringField("advice", finding.advice());
    json.writeEndObject();
  }
}
