package io.memtrace.analyzer.cli.options;

import io.memtrace.analyzer.query.Moment;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import picocli.CommandLine;

/** Reads times as people type them, and as logs write them. */
final class Moments implements CommandLine.ITypeConverter<Moment> {
  @Override
  public Moment convert(String text) {
    String trimmed = text.strip().replaceFirst("^\\d{4}-\\d\\d-\\d\\d$", "$0T00:00");
    if (!trimmed.contains(":")) {
      boolean fromEnd = trimmed.startsWith("-");
      return new Moment.Offset(Durations.parse(trimmed.replaceFirst("^[-+]", "")), fromEnd);
    }
    // Times are pasted from logs, which bend ISO 8601 in these ways.
    String iso =
        trimmed
            .toUpperCase(Locale.ROOT)
            .replaceFirst(" ?UTC$", "Z")
            .replaceFirst(" ?([-+]\\d\\d):?(\\d\\d)$", "$1:$2")
            .replaceFirst(" +", "T")
            .replaceFirst("(^|T)(\\d:)", "$1\\0$2")
            .replace(',', '.');
    try {
      boolean dated = iso.contains("T");
      return new Moment.Clock(
          (dated ? DateTimeFormatter.ISO_DATE_TIME : DateTimeFormatter.ISO_TIME).parse(iso));
    } catch (DateTimeParseException e) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a time like 14:30:05 or 2026-12-25T14:30:05Z");
    }
  }
}
