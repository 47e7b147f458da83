package io.memtrace.analyzer.report.flame;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.diff.Diff;
import io.memtrace.analyzer.report.options.Metric;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.result.ProcessFigures;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A flame graph of two processes at once. A box's own share is as wide as on the side where it is
 * larger, so what was removed can be seen too. Red is a rise, and blue is a fall.
 */
public final class DiffFlameReport {
  private static final Flame.Box ABSENT = new Flame.Box("", false, false, 0, 0, List.of());

  private record Sides(long before, long after) {}

  private final IdentityHashMap<Flame.Box, Sides> sides = new IdentityHashMap<>();
  private final Metric metric;

  private DiffFlameReport(Metric metric) {
    this.metric = metric;
  }

  public static void write(Diff diff, Options options, OutputStream out) throws IOException {
    List<ProcessFigures> both = List.of(diff.before(), diff.after());
    String space = options.chooseSpace(both);
    Metric metric = Objects.requireNonNullElse(options.metric(), Metric.LIVE);
    if (diff.notCompared().contains(space)
        || !both.stream().allMatch(side -> metric.isMeasuredIn(side, space))) {
      throw new UsageException(
          "one of the recordings has no '"
              + metric
              + "' in "
              + space
              + ". Choose another --metric or --space");
    }
    Flame before = Flame.of(List.of(diff.before()), metric, space);
    Flame after = Flame.of(List.of(diff.after()), metric, space);
    Set<String> notes = new LinkedHashSet<>();
    describe("Before: ", diff.before(), notes);
    describe("After: ", diff.after(), notes);
    notes.addAll(before.caveats());
    notes.addAll(after.caveats());
    notes.addAll(options.passedOver(both));
    notes.add(
        "Red rose and blue fell; the deeper the colour, the larger the share that changed. Widths are those of the larger side.");
    DiffFlameReport report = new DiffFlameReport(metric);
    Flame.Box all = report.merge(before.top(), after.top());
    new FlameGraphReport(report::look)
        .write("Change of " + after.title(), List.copyOf(notes), all, out);
  }

  private static void describe(String side, ProcessFigures process, Set<String> notes) {
    notes.add(
        side
            + Caveats.headline(process)
            + Caveats.origin(process.id()).map(text -> ". " + text).orElse(""));
    notes.addAll(Caveats.lines(process));
  }

  private Flame.Box merge(Flame.Box before, Flame.Box after) {
    Map<String, Flame.Box> unmatched = new LinkedHashMap<>();
    before.children().forEach(box -> unmatched.putIfAbsent(box.label(), box));
    List<Flame.Box> children = new ArrayList<>();
    for (Flame.Box box : after.children()) {
      children.add(merge(Objects.requireNonNullElse(unmatched.remove(box.label()), ABSENT), box));
    }
    unmatched.values().forEach(box -> children.add(merge(box, ABSENT)));
    children.sort(Comparator.comparingLong(Flame.Box::total).reversed());
    Flame.Box named = after.equals(ABSENT) ? before : after;
    long own = Math.max(before.own(), after.own());
    Flame.Box merged =
        new Flame.Box(
            named.label(),
            named.frame(),
            before.estimated() || after.estimated(),
            own,
            own + Flame.total(children),
            children);
    sides.put(merged, new Sides(before.total(), after.total()));
    return merged;
  }

  private FlameGraphReport.Look look(Flame.Box box) {
    Sides both = Objects.requireNonNull(sides.get(box));
    long change = both.after - both.before;
    double share = (double) Math.abs(change) / Math.max(1, Math.max(both.before, both.after));
    int pale = (int) (225 - 100 * Math.sqrt(share));
    return new FlameGraphReport.Look(
        (box.estimated() ? "~" : "") + (change > 0 ? "+" : "") + metric.format(change),
        "from " + metric.format(both.before) + " to " + metric.format(both.after),
        change == 0
            ? "#e3e1dc"
            : change > 0
                ? String.format(Locale.ROOT, "#fa%02x%02x", pale, pale - 10)
                : String.format(Locale.ROOT, "#%02x%02xfa", pale - 10, pale + 25));
  }
}
