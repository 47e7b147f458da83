package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.jfr.Struct;
import org.jspecify.annotations.Nullable;

/** The library ends a text with a space, # and a serial, which keeps JFR from pooling it. */
final class SerialText {
  private SerialText() {}

  /** A field's text without that. It is null if the field is empty, or damaged and lacks it. */
  static @Nullable String of(Struct event, String field) {
    String text = event.text(field);
    int serial = text == null ? -1 : text.lastIndexOf(" #");
    return text == null || serial < 0 ? null : text.substring(0, serial);
  }
}
