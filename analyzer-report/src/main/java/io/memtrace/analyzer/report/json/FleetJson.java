package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.fleet.FindingSummary;
import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.fleet.FleetHolder;
import io.memtrace.analyzer.fleet.HolderId;
import io.memtrace.analyzer.fleet.Outlier;
import io.memtrace.analyzer.fleet.OutlierRule;
import io.memtrace.analyzer.fleet.ProcessSummary;
import io.memtrace.analyzer.fleet.Replica;
import io.memtrace.analyzer.fleet.Skipped;
import io.memtrace.analyzer.fleet.Spread;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Times;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A fleet's summary, for a program to read. {@code docs/fleet.md} lists the keys. */
public final class FleetJson {
  private interface Fields<T> {
    void write(T entry) throws IOException;
  }

  private final JsonGenerator json;

  private FleetJson(JsonGenerator json) {
    this.json = json;
  }

  public static void write(Fleet fleet, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.openReport(out)) {
      new FleetJson(json).fleet(fleet);
    }
  }

  private void fleet(Fleet fleet) throws IOException {
    json.writeStringField("summary", fleet.headline());
    json.writeStringField("outlier_rule", OutlierRule.IN_WORDS);
    object("resident", fleet.resident(), this::spread);
    array("processes", fleet.replicas(), this::process);
    array("holders", fleet.holders(), this::holder);
    array("outliers", fleet.outliers(), this::outlier);
    array("skipped", fleet.skipped(), this::skipped);
    json.writeEndObject();
  }

  private void process(Replica replica) throws IOException {
    ProcessSummary process = replica.process();
    identify(process);
    json.writeStringField("start", Times.iso(process.from()));
    json.writeStringField("end", Times.iso(process.to()));
    json.writeNumberField("age_ns", process.ageNanos());
    Json.text("ended", process.ended() == null ? null : Text.key(process.ended()), json);
    json.writeStringField("verdict", replica.verdict().key());
    json.writeStringField("summary", process.headline());
    object("resident", process, this::resident);
    object("finding", process.findings().stream().findFirst().orElse(null), this::finding);
    object("verdict_finding", replica.finding(), this::finding);
    CommonKeys.warnings(process.warnings(), json);
  }

  private void identify(ProcessSummary process) throws IOException {
    json.writeStringField("source", process.source());
    Json.text("host", process.host(), json);
    number("pid", process.pid());
  }

  private void resident(ProcessSummary process) throws IOException {
    CommonKeys.resident(process.resident(), json);
    number("limit", process.limit());
  }

  private void holder(FleetHolder holder) throws IOException {
    id(holder.id());
    json.writeNumberField("processes", holder.processes());
    spread(holder.size());
    json.writeStringField("highest_source", holder.largestIn());
    json.writeNumberField("total", holder.total());
    json.writeStringField("basis", Text.key(holder.basis()));
    Json.flag("estimated", holder.basis().isEstimate(), json);
    json.writeNumberField("growing_in", holder.leakingIn());
    number("growth_bytes_per_second", holder.bytesPerSecond());
    json.writeBooleanField("shared_leak", holder.sharedLeak());
    Json.flag("maybe_garbage", holder.largest().maybeGarbage(), json);
    json.writeStringField("what", holder.what());
    json.writeStringField("advice", holder.largest().advice());
  }

  private void outlier(Outlier outlier) throws IOException {
    identify(outlier.process());
    object("finding", outlier.finding(), this::finding);
    json.writeNumberField("median", outlier.median());
    json.writeNumberField("median_at_age", outlier.medianAtAge());
  }

  private void skipped(Skipped skipped) throws IOException {
    json.writeStringField("source", skipped.source());
    json.writeStringField("reason", skipped.reason());
  }

  private void finding(FindingSummary finding) throws IOException {
    id(finding.holder());
    json.writeNumberField("grew", finding.grew());
    json.writeNumberField("now", finding.now());
    json.writeStringField("basis", Text.key(finding.basis()));
    Json.flag("estimated", finding.estimated(), json);
    Double rate = finding.bytesPerSecond();
    OptionalDouble perSecond = rate == null ? OptionalDouble.empty() : OptionalDouble.of(rate);
    CommonKeys.growth(finding.trend(), OptionalLong.empty(), perSecond, json);
    Json.flag("maybe_garbage", finding.maybeGarbage(), json);
    json.writeStringField("what", finding.what());
    Json.text("detail", finding.detail().isEmpty() ? null : finding.detail(), json);
    json.writeStringField("advice", finding.advice());
  }

  private void id(HolderId holder) throws IOException {
    json.writeStringField("cause", holder.cause().key());
    Json.text("space", holder.space(), json);
    Json.text("library", holder.library(), json);
    Json.textsIfAny("path", holder.path(), json);
    Json.text("site", holder.site(), json);
    Json.text("last_seen", holder.lastSeen(), json);
    Json.text("name", holder.name(), json);
  }

  private void spread(Spread spread) throws IOException {
    json.writeNumberField("lowest", spread.lowest());
    json.writeNumberField("median", spread.median());
    json.writeNumberField("p90", spread.percentile90());
    json.writeNumberField("highest", spread.highest());
  }

  private void number(String key, @Nullable Long value) throws IOException {
    if (value != null) {
      json.writeNumberField(key, value);
    }
  }

  private <T> void object(String key, @Nullable T value, Fields<T> fields) throws IOException {
    if (value != null) {
      json.writeObjectFieldStart(key);
      fields.write(value);
      json.writeEndObject();
    }
  }

  private <T> void array(String key, List<T> entries, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(key);
    for (T entry : entries) {
      json.writeStartObject();
      fields.write(entry);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
