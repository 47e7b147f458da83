package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import io.memtrace.analyzer.model.Copies;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.MeasuredValues;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Times;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all JSON output shares: its layout, its escapes, and the keys that describe a process. */
public final class Json {
  /** The version of the JSON reports. Keys are only ever added within one. */
  public static final int SCHEMA = 1;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .characterEscapes(new TerminalSafeEscapes())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .build();

  private Json() {}

  /** A generator that starts a line for each object in a list, so that line tools still work. */
  public static JsonGenerator open(OutputStream out) throws IOException {
    return FACTORY.createGenerator(out).setPrettyPrinter(new LinePerEntry());
  }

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
    number("resident", library.resident(), json);
  }

  /** Writes who a process is, which time is covered, and how far the figures can be trusted. */
  public static void describe(ProcessFigures process, JsonGenerator json) throws IOException {
    identify(process.id(), process.span(), json);
    json.writeBooleanField("exact", process.exact());
    json.writeBooleanField("from_start", process.fromStart());
    warnings(process.warnings(), json);
  }

  static void identify(ProcessId id, TimeRange span, JsonGenerator json) throws IOException {
    number("pid", id.pid(), json);
    text("source", id.origin().source(), json);
    text("host", id.origin().host(), json);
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

  /** Writes a string, unless it is null. */
  public static void text(String key, @Nullable String value, JsonGenerator json)
      throws IOException {
    if (value != null) {
      json.writeStringField(key, value);
    }
  }

  /** Writes a flag, if it is set. */
  static void flag(String key, boolean value, JsonGenerator json) throws IOException {
    if (value) {
      json.writeBooleanField(key, true);
    }
  }

  /** Writes the keys that name a site. */
  static void site(Site site, JsonGenerator json) throws IOException {
    text("site", site.label(), json);
    text("through", site.through(), json);
    text("last_seen", site.lastSeen(), json);
    text("pool", site.pool(), json);
    flag("truncated", site.stack().isCut(), json);
  }

  /** Writes a path that may end in frames, and how many those are. */
  static void pathWithFrames(ScopePath path, JsonGenerator json) throws IOException {
    path("path", path, json);
    if (path.isFrame()) {
      json.writeNumberField("frames", path.depth() - path.scope().depth());
    }
  }

  /** Writes a number, unless it is absent. */
  public static void number(String key, OptionalLong value, JsonGenerator json) throws IOException {
    if (value.isPresent()) {
      json.writeNumberField(key, value.getAsLong());
    }
  }

  public static <K> void numbers(List<K> keys, MeasuredValues<K> values, JsonGenerator json)
      throws IOException {
    for (K key : keys) {
      number(key.toString(), values.find(key), json);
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
        flag("estimated", estimated.contains(space.getKey()), json);
        json.writeEndObject();
      }
    }
    json.writeEndObject();
  }

  public static void copies(Copies copies, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("copies");
    for (Direction direction : copies.directions()) {
      json.writeObjectFieldStart(direction.toString());
      number("calls", copies.calls().find(direction), json);
      number("bytes", copies.bytes().find(direction), json);
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  /** Writes the failed allocations that were kept, each with its holders. */
  public static void failures(ProcessFigures process, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("failed_allocations");
    for (FailedAllocation failed : process.failedAllocations()) {
      failure(failed, json);
    }
    json.writeEndArray();
  }

  private static void failure(FailedAllocation failed, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("time", Times.iso(failed.time()));
    path("path", failed.path(), json);
    json.writeStringField("space", failed.space());
    json.writeNumberField("bytes", failed.bytes());
    json.writeArrayFieldStart("holders");
    for (FailedAllocation.Holder holder : failed.holders()) {
      json.writeStartObject();
      path("path", holder.path(), json);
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
    site(shares.get(0).site(), json);
    json.writeArrayFieldStart("sites");
    for (SiteShare share : shares) {
      json.writeStartObject();
      site(share.site(), json);
      json.writeNumberField("live", share.live());
      flag("estimated", share.estimated(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Writes a path as the list of its labels. */
  public static void path(String key, ScopePath path, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart(key);
    for (String label : path.labels()) {
      json.writeString(label);
    }
    json.writeEndArray();
  }

  /** JSON allows control codes above U+001F as they are, but a terminal would obey them. */
  private static final class TerminalSafeEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;
    private static final int DELETE = 0x7f;

    private final int[] ascii = standardAsciiEscapesForJSON();

    TerminalSafeEscapes() {
      ascii[DELETE] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return Text.isControl(c)
          ? new SerializedString(String.format(Locale.ROOT, "\\u%04X", c))
          : null;
    }
  }

  private static final class LinePerEntry extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;

    @Override
    public void writeStartObject(JsonGenerator json) throws IOException {
      json.writeRaw(json.getOutputContext().getParent().inArray() ? "\n{" : "{");
    }

    @Override
    public void writeEndObject(JsonGenerator json, int entries) throws IOException {
      json.writeRaw(json.getOutputContext().getParent().inRoot() ? "}\n" : "}");
    }
  }
}
