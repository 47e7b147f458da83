package io.memtrace.analyzer.cli.options;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/**
 * Reads durations as people type them: 90s, 1.5 min, 1h30m, 250MS, PT5S. A bare number is seconds.
 */
public final class Durations implements CommandLine.ITypeConverter<Duration> {
  private static final Pattern PART =
      Pattern.compile("\\G\\s*(\\d+\\.?\\d*|\\.\\d+)\\s*([a-zµμ]*)\\s*");
  private static final Duration LONGEST = Duration.ofDays(36_500);

  static Duration parse(String text) {
    String lower = text.toLowerCase(Locale.ROOT).replaceFirst("^pt(?=\\d)", "");
    Matcher part = PART.matcher(lower);
    BigDecimal nanos = BigDecimal.ZERO;
    int end = 0;
    while (part.find()) {
      boolean alone = part.start() == 0 && part.end() == lower.length();
      long unit = nanosPer(alone && part.group(2).isEmpty() ? "s" : part.group(2), text);
      nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
      end = part.end();
    }
    if (end == 0
        || end < lower.length()
        || nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
      throw refusal(text);
    }
    return Duration.ofNanos(nanos.longValue());
  }

  @Override
  public Duration convert(String text) {
    return parse(text);
  }

  private static long nanosPer(String unit, String text) {
    return switch (unit) {
      case "ns" -> 1;
      case "us", "µs", "μs" -> 1_000;
      case "ms", "msec", "millisecond", "milliseconds" -> 1_000_000;
      case "s", "sec", "secs", "second", "seconds" -> 1_000_000_000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000_000_000L;
      case "h", "hr", "hrs", "hour", "hours" -> 3_600_000_000_000L;
      case "d", "day", "days" -> 86_400_000_000_000L;
      default -> throw refusal(text);
    };
  }

  private static CommandLine.TypeConversionException refusal(String text) {
    return new CommandLine.TypeConversionException(
        "'" + text + "' is not a duration like 500ms, 90s or 1h30m");
  }
}
