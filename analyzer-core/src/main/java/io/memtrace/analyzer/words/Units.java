package io.memtrace.analyzer.words;

import io.memtrace.analyzer.model.Figure;
import java.util.Locale;

/** Sizes, counts and durations for people to read, to three significant digits. */
public final class Units {
  /** The text spends no line on an amount that is this many times smaller than the largest. */
  public static final int NEGLIGIBLE = 1000;

  private static final String[] SIZES = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

  private Units() {}

  public static String size(long bytes) {
    double value = Math.abs((double) bytes);
    int unit = 0;
    for (; value >= 1023.5; unit++) {
      value /= 1024;
    }
    String digits = unit == 0 ? Long.toString(Math.abs(bytes)) : digits(value);
    return (bytes < 0 ? "-" : "") + digits + " " + SIZES[unit];
  }

  public static String of(Figure figure, long value) {
    return figure.isSize() ? size(value) : count(value);
  }

  /** A change, with its sign. */
  public static String change(long bytes) {
    return (bytes > 0 ? "+" : "") + size(bytes);
  }

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** For example "1 path" or "1,200 paths". */
  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String duration(long nanos) {
    double seconds = nanos / 1e9;
    if (seconds >= 7200) {
      return digits(seconds / 3600) + " h";
    } else if (seconds >= 120) {
      return digits(seconds / 60) + " min";
    } else if (seconds >= 0.9995) {
      return digits(seconds) + " s";
    }
    return nanos >= 999_500 ? digits(nanos / 1e6) + " ms" : digits(nanos / 1e3) + " µs";
  }

  public static String percent(long part, long whole) {
    double share = whole == 0 ? 0 : 100.0 * part / whole;
    return share > 0 && share < 0.05 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", share);
  }

  private static String digits(double value) {
    String pattern = value >= 99.95 ? "%.0f" : value >= 9.995 ? "%.1f" : "%.2f";
    return String.format(Locale.ROOT, pattern, value);
  }
}
