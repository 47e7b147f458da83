package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.diff.Change;
import io.memtrace.analyzer.diff.Diff;
import io.memtrace.analyzer.diff.SiteChange;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Every change, for a program to read. {@code docs/diff.md} lists the keys. */
public final class DiffJson {
  private DiffJson() {}

  public static void write(Diff diff, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.openReport(out)) {
      json.writeObjectFieldStart("before");
      CommonKeys.describe(diff.before(), json);
      json.writeEndObject();
      json.writeObjectFieldStart("after");
      CommonKeys.describe(diff.after(), json);
      json.writeEndObject();
      values(diff.process(), json);
      if (!diff.libraries().isEmpty()) {
        groups("libraries", diff.libraries(), json);
      }
      Json.textsIfAny("not_compared", diff.notCompared(), json);
      sites(diff.sites(), json);
      json.writeArrayFieldStart("paths");
      for (Change change : diff.paths()) {
        json.writeStartObject();
        CommonKeys.pathWithFrames(Objects.requireNonNull(change.path()), json);
        Json.flag("estimated", change.estimated(), json);
        json.writeStringField("status", Text.key(change.status()));
        values(change, json);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void sites(List<SiteChange> sites, JsonGenerator json) throws IOException {
    if (sites.isEmpty()) {
      return;
    }
    json.writeArrayFieldStart("sites");
    for (SiteChange change : sites) {
      json.writeStartObject();
      CommonKeys.pathWithFrames(change.node(), json);
      json.writeStringField("space", change.site().space());
      CommonKeys.site(change.site(), json);
      Json.text("library", change.site().library(), json);
      Json.flag("estimated", change.estimated(), json);
      group(Map.of("live", change.live()), json);
      group(Map.of("allocated", change.allocated()), json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void values(Change change, JsonGenerator json) throws IOException {
    group(change.own(), json);
    groups("spaces", change.spaces(), json);
    groups("copies", change.copies(), json);
  }

  private static void groups(
      String key, Map<String, Map<String, Change.Values>> groups, JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart(key);
    for (Map.Entry<String, Map<String, Change.Values>> group : groups.entrySet()) {
      json.writeObjectFieldStart(group.getKey());
      group(group.getValue(), json);
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private static void group(Map<String, Change.Values> group, JsonGenerator json)
      throws IOException {
    for (Map.Entry<String, Change.Values> entry : group.entrySet()) {
      json.writeObjectFieldStart(entry.getKey());
      json.writeNumberField("before", entry.getValue().before());
      json.writeNumberField("after", entry.getValue().after());
      json.writeNumberField("change", entry.getValue().change());
      json.writeEndObject();
    }
  }
}
