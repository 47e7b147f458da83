package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Times;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The groups of keys that read the same in several reports. */
public final class CommonKeys {
  private CommonKeys() {}

  /** Starts an entry of a flat list of paths or blocks. The index is -1 at the top. */
  static void startEntry(String label, long parentIndex, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("label", label);
    if (parentIndex >= 0) {
      json.writeNumberField("parent_index", parentIndex);
    }
  }

  static void startLibrary(Libraries.Library library, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", library.name());
    json.writeNumberField("live", library.live());
    Json.number("resident", library.resident(), json);
  }

  /** Writes who a process is, which time is covered, and how far the figures can be trusted. */
  public static void describe(ProcessFigures process, JsonGenerator json) throws IOException {
    identify(process.id(), process.span(), json);
    json.writeBooleanField("exact", process.exact());
    json.writeBooleanField("from_start", process.fromStart());
    warnings(process.warnings(), json);
  }

  static void identify(ProcessId id, TimeRange span, JsonGenerator json) throws IOException {
    Json.number("pid", id.pid(), json);
    Json.text("source", id.origin().source(), json);
    Json.text("host", id.origin().host(), json);
    json.writeStringField("start", Times.iso(span.from()));
    json.writeStringField("end", Times.iso(span.to()));
  }

  static void warnings(List<Warning> warnings, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("warnings");
    for (Warning warning : warnings) {
      json.writeStartObject();
      json.writeStringField("code", warning.code().key());
      json.writeStringField("message", warning.message());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Writes the keys that name a site. */
  static void site(Site site, JsonGenerator json) throws IOException {
    Json.text("site", site.label(), json);
    Json.text("through", site.through(), json);
    Json.text("last_seen", site.lastSeen(), json);
    Json.text("pool", site.pool(), json);
    Json.flag("truncated", site.stack().isCut(), json);
  }

  /** Writes a path that may end in frames, and how many those are. */
  static void pathWithFrames(ScopePath path, JsonGenerator json) throws IOException {
    Json.texts("path", path.labels(), json);
    if (path.isFrame()) {
      json.writeNumberField("frames", path.depth() - path.scope().depth());
    }
  }

  public static <K> void numbers(List<K> keys, MeasuredValues<K> values, JsonGenerator json)
      throws IOException {
    for (K key : keys) {
      Json.number(key.toString(), values.find(key), json);
    }
  }

  /** Writes some figures of each space that the options show. */
  public static void spaces(
      Map<String, MeasuredValues<Figure>> spaces,
      List<Figure> figures,
      Options options,
      JsonGenerator json)
      throws IOException {
    spaces(spaces, Set.of(), figures, options, json);
  }

  static void spaces(
      Map<String, MeasuredValues<Figure>> spaces,
      Set<String> estimated,
      List<Figure> figures,
      Options options,
      JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart("spaces");
    for (Map.Entry<String, MeasuredValues<Figure>> space : spaces.entrySet()) {
      if (options.shows(space.getKey())) {
        json.writeObjectFieldStart(space.getKey());
        numbers(figures, space.getValue(), json);
        Json.flag("estimated", estimated.contains(space.getKey()), json);
        json.writeEndObject();
      }
    }
    json.writeEndObject();
  }

  public static void copies(Copies copies, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("copies");
    for (Direction direction : copies.directions()) {
      json.writeObjectFieldStart(direction.toString());
      Json.number("calls", copies.calls().find(direction), json);
      Json.number("bytes", copies.bytes().find(direction), json);
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  /** Writes nothing if resident size was not read. */
  static void resident(Explanation.@Nullable Resident resident, JsonGenerator json)
      throws IOException {
    if (resident != null) {
      json.writeNumberField("first", resident.first());
      json.writeNumberField("last", resident.last());
      json.writeNumberField("peak", resident.peak());
    }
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
