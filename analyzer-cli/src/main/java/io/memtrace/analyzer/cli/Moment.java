package io.memtrace.analyzer.cli;

import io.memtrace.analyzer.trace.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.LongStream;
import picocli.CommandLine;

/** A time as the user gave it. It becomes a definite one only beside a recording. */
sealed interface Moment {
  /** In nanoseconds since the epoch. A clock time without a zone is in {@code local}. */
  long within(TimeRange recording, ZoneId local);

  static Moment parse(String text) {
    String trimmed = text.strip().replaceFirst("^\\d{4}-\\d\\d-\\d\\d$", "$0T00:00");
    if (!trimmed.contains(":")) {
      boolean fromEnd = trimmed.startsWith("-");
      return new Offset(Durations.parse(trimmed.replaceFirst("^[-+]", "")), fromEnd);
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
      return new Clock(
          (dated ? DateTimeFormatter.ISO_DATE_TIME : DateTimeFormatter.ISO_TIME).parse(iso));
    } catch (DateTimeParseException e) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not a time like 14:30:05 or 2026-12-25T14:30:05Z");
    }
  }

  record Offset(Duration length, boolean fromEnd) implements Moment {
    @Override
    public long within(TimeRange recording, ZoneId local) {
      return fromEnd ? recording.to() - length.toNanos() : recording.from() + length.toNanos();
    }
  }

  /** Without a date, it is the first such time in the recording, or else the nearest to it. */
  record Clock(TemporalAccessor parsed) implements Moment {
    @Override
    public long within(TimeRange recording, ZoneId local) {
      ZoneId zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), local);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      if (date != null) {
        return nanos(date, zone);
      }
      LocalDate first = LocalDate.ofInstant(Instant.ofEpochSecond(0, recording.from()), zone);
      return LongStream.rangeClosed(-1, 1)
          .mapToObj(days -> nanos(first.plusDays(days), zone))
          .min(
              Comparator.comparingLong(
                  t -> Math.max(0, Math.max(recording.from() - t, t - recording.to()))))
          .orElseThrow();
    }

    private long nanos(LocalDate date, ZoneId zone) {
      Instant instant = date.atTime(LocalTime.from(parsed)).atZone(zone).toInstant();
      long seconds =
          Math.max(0, Math.min(instant.getEpochSecond(), Long.MAX_VALUE / 2_000_000_000));
      return seconds * 1_000_000_000 + instant.getNano();
    }
  }

  final class Converter implements CommandLine.ITypeConverter<Moment> {
    @Override
    public Moment convert(String text) {
      return parse(text);
    }
  }
}
