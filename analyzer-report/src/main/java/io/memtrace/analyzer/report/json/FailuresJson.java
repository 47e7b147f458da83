package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.words.Times;
import java.io.IOException;
import java.util.List;

/** Writes the failed allocations that were kept, each with its holders. */
final class FailuresJson {
  private FailuresJson() {}

  static void write(ProcessFigures process, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("failed_allocations");
    for (FailedAllocation failed : process.failedAllocations()) {
      failure(failed, json);
    }
    json.writeEndArray();
  }

  private static void failure(FailedAllocation failed, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("time", Times.iso(failed.time()));
    Json.texts("path", failed.path().labels(), json);
    json.writeStringField("space", failed.space());
    json.writeNumberField("bytes", failed.bytes());
    json.writeArrayFieldStart("holders");
    for (FailedAllocation.Holder holder : failed.holders()) {
      json.writeStartObject();
      Json.texts("path", holder.path().labels(), json);
      json.writeNumberField("live", holder.live());
      sites(holder.sites(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void sites(List<SiteShare> shares, JsonGenerator json) throws IOException {
    if (shares.isEmpty()) {
      return;
    }
    CommonKeys.site(shares.get(0).site(), json);
    json.writeArrayFieldStart("sites");
    for (SiteShare share : shares) {
      json.writeStartObject();
      CommonKeys.site(share.site(), json);
      json.writeNumberField("live", share.live());
      Json.flag("estimated", share.estimated(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
