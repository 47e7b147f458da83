package io.memtrace.analyzer.query;

import io.memtrace.analyzer.model.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.LongStream;

/** A time as the user gave it. It becomes a definite one only beside a recording. */
public sealed interface Moment {
  /** In nanoseconds since the epoch. A clock time without a zone is in {@code local}. */
  long within(TimeRange recording, ZoneId local);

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
}
