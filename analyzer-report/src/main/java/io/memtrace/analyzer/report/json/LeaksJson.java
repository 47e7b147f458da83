package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.leaks.Holder;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.leaks.LibraryHolder;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Every holder, for a program to read. {@code docs/leaks.md} lists the keys. */
public final class LeaksJson {
  private LeaksJson() {}

  public static void write(List<Leaks> all, OutputStream out) throws IOException {

    try (JsonGenerator json = Json.open(out)) {
      json.writeStartObject();
      json.writeNumberField("schema", Json.SCHEMA);
      json.writeArrayFieldStart("processes");
      for (Leaks leaks : all) {
        json.writeStartObject();
        Json.describe(leaks.process(), json);
        json.writeArrayFieldStart("holders");
        for (Holder holder : leaks.holders()) {
          write(holder, json);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("libraries");
        for (LibraryHolder holder : leaks.libraries()) {
          Json.startLibrary(holder.library(), json);
          json.writeStringField("space", holder.space());
          growth(holder.trend(), holder.change(), holder.bytesPerSecond(), json);
          json.writeEndObject();
        }
        json.writeEndArray();
        MappedFilesJson.write("mapped_files", leaks.process(), json);
        Json.failures(leaks.process(), json);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void write(Holder holder, JsonGenerator json) throws IOException {
    json.writeStartObject();
    Json.pathWithFrames(holder.path(), json);
    json.writeStringField("space", holder.space());
    json.writeNumberField("live", holder.live());
    json.writeNumberField("count", holder.count());
    Json.flag("estimated", holder.estimated(), json);
    SiteShare share = holder.share();
    if (share != null) {
      Json.site(share.site(), json);
    }
    if (share != null && share.live() != holder.live()) {
      json.writeNumberField("site_live", share.live());
      Json.flag("site_estimated", share.estimated(), json);
    }
    growth(holder.trend(), holder.change(), holder.bytesPerSecond(), json);
    if (holder.library() != null) {
      json.writeStringField("library", holder.library());
    }
    Json.number("resident_at_most", holder.mostResident(), json);
    Holder.Age age = holder.age();
    if (age != null) {
      json.writeNumberField("age_ns", age.nanos());
      json.writeBooleanField("age_is_lower_bound", age.atLeast());
    }
    json.writeEndObject();
  }

  static void growth(Trend trend, OptionalLong change, OptionalDouble perSecond, JsonGenerator json)
      throws IOException {
    json.writeBooleanField("growing", trend == Trend.GROWING);
    json.writeStringField("trend", Text.key(trend));
    Json.number("change", change, json);
    if (perSecond.isPresent()) {
      json.writeNumberField("growth_bytes_per_second", perSecond.getAsDouble());
    }
  }
}
