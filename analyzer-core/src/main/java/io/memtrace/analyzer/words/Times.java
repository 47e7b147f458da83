package io.memtrace.analyzer.words;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How a moment is written, in every report and message. */
public final class Times {
  private static final DateTimeFormatter UTC =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Times() {}

  /** For example {@code 2026-12-25T10:00:01.250Z}. */
  public static String iso(long epochNanos) {
    return UTC.format(Instant.ofEpochSecond(0, epochNanos));
  }
}
