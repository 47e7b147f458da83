package io.memtrace.analyzer.report.budget;

import io.memtrace.analyzer.report.Page;
import io.memtrace.analyzer.report.Style;
import io.memtrace.analyzer.report.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The values that one limit was held against. */
final class LimitResult {
  private record Offender(String who, long value) {}

  private final Budget budget;
  private final Limit limit;
  private final List<Offender> offenders = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();
  private long tested;
  private long highest = Long.MIN_VALUE;

  LimitResult(Budget budget, Limit limit) {
    this.budget = budget;
    this.limit = limit;
  }

  void add(String who, long value) {
    tested++;
    highest = Math.max(highest, value);
    if (value > limit.most) {
      offenders.add(new Offender(who, value));
    }
  }

  void addGap(String who, String why) {
    gaps.add(who + ": " + limit.measure.key() + " " + why);
  }

  boolean isExceeded() {
    return !offenders.isEmpty();
  }

  boolean hasGaps() {
    return !gaps.isEmpty();
  }

  /** Lines are never cut or wrapped, so that a search of a build's log finds them. */
  void print(Page page) {
    Style style = page.style();
    String key = limit.measure.key();
    String allowed = ", limit " + limit.show(limit.most);
    offenders.sort(Comparator.comparingLong(Offender::value).reversed());
    for (Offender offender : offenders) {
      String line = offender.who + ": " + key + " is " + limit.show(offender.value) + allowed;
      page.line(style.red("OVER    ") + Text.visible(line));
    }
    gaps.forEach(gap -> page.line(style.yellow("UNKNOWN ") + Text.visible(gap)));
    if (offenders.isEmpty() && gaps.isEmpty()) {
      String space = limit.measure instanceof Measure.OfSpace ? budget.space() : null;
      String line =
          Objects.requireNonNullElse(budget.path(), "the process")
              + (space == null ? "" : " in " + space)
              + (": " + key + (tested > 1 ? " is at most " : " is "))
              + (limit.show(highest) + allowed);
      page.line(style.green("ok      ") + Text.visible(line));
    }
  }
}
