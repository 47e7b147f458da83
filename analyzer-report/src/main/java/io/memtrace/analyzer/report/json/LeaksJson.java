package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.leaks.Holder;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.leaks.LibraryHolder;
import io.memtrace.analyzer.result.SiteShare;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Every holder, for a program to read. {@code docs/leaks.md} lists the keys. */
public final class LeaksJson {
  private LeaksJson() {}

  public static void write(List<Leaks> all, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.openReport(out)) {
      json.writeArrayFieldStart("processes");
      for (Leaks leaks : all) {
        json.writeStartObject();
        CommonKeys.describe(leaks.process(), json);
        json.writeArrayFieldStart("holders");
        for (Holder holder : leaks.holders()) {
          write(holder, json);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("libraries");
        for (LibraryHolder holder : leaks.libraries()) {
          CommonKeys.startLibrary(holder.library(), json);
          json.writeStringField("space", holder.space());
          CommonKeys.growth(holder.trend(), holder.change(), holder.bytesPerSecond(), json);
          json.writeEndObject();
        }
        json.writeEndArray();
        MappedFilesJson.write("mapped_files", leaks.process(), json);
        FailuresJson.write(leaks.process(), json);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void write(Holder holder, JsonGenerator json) throws IOException {
    json.writeStartObject();
    CommonKeys.pathWithFrames(holder.path(), json);
    json.writeStringField("space", holder.space());
    json.writeNumberField("live", holder.live());
    json.writeNumberField("count", holder.count());
    Json.flag("estimated", holder.estimated(), json);
    SiteShare share = holder.share();
    if (share != null) {
      CommonKeys.site(share.site(), json);
    }
    if (share != null && share.live() != holder.live()) {
      json.writeNumberField("site_live", share.live());
      Json.flag("site_estimated", share.estimated(), json);
    }
    CommonKeys.growth(holder.trend(), holder.change(), holder.bytesPerSecond(), json);
    Json.text("library", holder.library(), json);
    Json.number("resident_at_most", holder.mostResident(), json);
    Holder.Age age = holder.age();
    if (age != null) {
      json.writeNumberField("age_ns", age.nanos());
      json.writeBooleanField("age_is_lower_bound", age.atLeast());
    }
    json.writeEndObject();
  }
}
