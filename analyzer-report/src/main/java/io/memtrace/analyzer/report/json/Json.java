package io.memtrace.analyzer.report.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What all JSON output shares: its layout, its escapes, and keys that may be absent. */
public final class Json {
  /** The version of the JSON reports. Keys are only ever added within one. */
  private static final int SCHEMA = 1;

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

  /** The same, inside a report's outermost object and after its version. */
  public static JsonGenerator openReport(OutputStream out) throws IOException {
    JsonGenerator json = open(out);
    json.writeStartObject();
    json.writeNumberField("schema", SCHEMA);
    return json;
  }

  /** Writes a string, unless it is null. */
  public static void text(String key, @Nullable String value, JsonGenerator json)
      throws IOException {
    if (value != null) {
      json.writeStringField(key, value);
    }
  }

  /** Writes a flag, if it is set. */
  public static void flag(String key, boolean value, JsonGenerator json) throws IOException {
    if (value) {
      json.writeBooleanField(key, true);
    }
  }

  /** Writes a number, unless it is absent. */
  public static void number(String key, OptionalLong value, JsonGenerator json) throws IOException {
    if (value.isPresent()) {
      json.writeNumberField(key, value.getAsLong());
    }
  }

  public static void texts(String key, List<String> values, JsonGenerator json) throws IOException {
    json.writeFieldName(key);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  static void textsIfAny(String key, List<String> values, JsonGenerator json) throws IOException {
    if (!values.isEmpty()) {
      texts(key, values, json);
    }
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
