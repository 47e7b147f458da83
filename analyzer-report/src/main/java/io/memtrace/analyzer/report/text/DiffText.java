package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.diff.Change;
import io.memtrace.analyzer.diff.Diff;
import io.memtrace.analyzer.diff.SiteChange;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.FailureText;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed, for a person: the process's totals, and then each path with its main figures. */
public final class DiffText {
  private static final int PATHS = 25;
  private static final int SITES = 10;
  private static final int STACKS = 3;
  private static final int LIBRARIES = 8;

  /** These mostly repeat the others, so they are shown only when nothing else changed. */
  private static final Set<String> SECONDARY =
      Set.of("initial", "frees", "freed", "delta", "live_allocations", "block_peak");

  /** A line of the table. One that names a path has no values. */
  private record Row(String text, Change.@Nullable Values values) {}

  private DiffText() {}

  public static void write(Diff diff, Options options, OutputStream out) throws IOException {
    Page page = new Page(options.style());
    introduce("Before: ", diff.before(), page);
    introduce("After:  ", diff.after(), page);
    page.gap();
    page.paragraph(summary(diff));
    if (!diff.notCompared().isEmpty()) {
      page.note(
          "Not compared, since only one side tracked it: "
              + String.join(", ", diff.notCompared())
              + ".");
    }

    sites(diff, options, page);
    List<Change> paths = options.all() ? diff.paths() : scopes(diff);
    List<Row> rows = new ArrayList<>();
    int shown = Math.min(paths.size(), options.all() ? Integer.MAX_VALUE : PATHS);
    Stream.concat(Stream.of(diff.process()), paths.stream().limit(shown))
        .filter(change -> !change.isEmpty())
        .forEach(change -> rows.addAll(rows(change, options.all())));
    diff.libraries()
        .forEach(
            (space, libraries) -> {
              rows.add(new Row("live in " + Text.label(space) + ", by library", null));
              libraries.entrySet().stream()
                  .limit(options.all() ? Integer.MAX_VALUE : LIBRARIES)
                  .forEach(
                      library ->
                          rows.add(
                              new Row("  " + Text.label(library.getKey()), library.getValue())));
            });
    if (!rows.isEmpty()) {
      page.gap();
      new Table<Row>("", Row::text)
          .keepingEnd()
          .column("Before", 1, row -> cell(row, Change.Values::before, false))
          .column("After", 2, row -> cell(row, Change.Values::after, false))
          .column("Change", 3, row -> cell(row, Change.Values::change, true))
          .print(rows, page);
    }
    if (shown < paths.size()) {
      page.note(Units.count(paths.size() - shown, "smaller change") + " not shown. Use --all.");
    }
    page.writeTo(out);
  }

  private static void introduce(String side, ProcessFigures process, Page page) {
    page.paragraph(side + Caveats.headline(process));
    Caveats.origin(process.id()).ifPresent(page::note);
    Caveats.notes(process).forEach(page::paragraph);
    Caveats.warn(process, page);
    FailureText.lines(process).forEach(page::warning);
  }

  private static List<Change> scopes(Diff diff) {
    return diff.paths().stream()
        .filter(change -> change.path() != null && !change.path().isFrame())
        .toList();
  }

  private static void sites(Diff diff, Options options, Page page) {
    if (options.stacks() && diff.spacesWithSites().isEmpty()) {
      page.note(
          "Stacks are not compared, since a side has none. Record both with the agent, or with the stacks settings.");
    }
    List<SiteChange> all = diff.sites();
    long least =
        all.isEmpty() || options.all()
            ? 0
            : Math.abs(all.get(0).live().change()) / Units.NEGLIGIBLE;
    List<SiteChange> shown =
        all.stream()
            .filter(each -> Math.abs(each.live().change()) >= least)
            .limit(options.all() ? all.size() : SITES)
            .toList();
    if (shown.isEmpty()) {
      return;
    }
    Function<SiteChange, String> names = SiteText.namesAmong(shown, SiteChange::site);
    page.gap();
    new Table<SiteChange>(
            "Still held, by site",
            each ->
                names.apply(each) + SiteText.seen(each.site()) + SiteText.in(each.site().path()))
        .keepingEndUnless(true)
        .column("Space", 3, each -> Text.label(each.site().space()))
        .column("Before", 2, each -> SiteText.size(each.live().before(), each.estimated()))
        .column("After", 4, each -> SiteText.size(each.live().after(), each.estimated()))
        .column("Change", 5, each -> change(each, each.live()))
        .column(
            "Allocated, change",
            1,
            each ->
                each.allocated().change() == each.live().change()
                    ? ""
                    : change(each, each.allocated()))
        .print(shown, page);
    if (shown.size() < all.size()) {
      page.note(Units.count(all.size() - shown.size(), "other site") + " changed. Use --all.");
    }
    if (shown.stream().anyMatch(SiteChange::estimated)) {
      page.note(SiteText.ESTIMATED);
    }
    for (SiteChange each :
        shown.stream()
            .filter(each -> each.site().stack().mark() == null)
            .limit(options.stacks() ? STACKS : 0)
            .toList()) {
      page.heading(
          "%s, %s in %s"
              .formatted(
                  SiteText.full(each.site()), change(each, each.live()), each.site().space()));
      StackText.print(each.site(), options.all(), page);
    }
  }

  private static String change(SiteChange site, Change.Values values) {
    return (site.estimated() ? "~" : "") + Units.change(values.change());
  }

  private static String summary(Diff diff) {
    String counts =
        Stream.of(Change.Status.values())
            .map(
                status ->
                    Units.count(scopes(diff).stream().filter(c -> c.status() == status).count())
                        + " "
                        + Text.key(status))
            .collect(Collectors.joining(", "));
    return (diff.paths().isEmpty() ? "No path differs." : "Paths: " + counts + ".")
        + (diff.usesReadings()
            ? " Neither has an allocation"
                + (diff.before().spaces().isEmpty() && diff.after().spaces().isEmpty()
                    ? ""
                    : " outside totals-only spaces")
                + ", so readings are compared; they vary from run to run."
            : "");
  }

  private static List<Row> rows(Change change, boolean all) {
    ScopePath path = change.path();
    List<Row> rows = new ArrayList<>();
    String name =
        path == null ? "whole process" : Text.path(path) + (change.estimated() ? " ~" : "");
    rows.add(new Row(path == null ? name : name + " (" + Text.key(change.status()) + ")", null));
    add("", change.own(), rows);
    for (Map.Entry<String, Map<String, Change.Values>> space : change.spaces().entrySet()) {
      Map<String, Change.Values> figures = new LinkedHashMap<>(space.getValue());
      if (!all && !SECONDARY.containsAll(figures.keySet())) {
        figures.keySet().removeAll(SECONDARY);
      }
      add(Text.label(space.getKey()) + " ", figures, rows);
    }
    change.copies().forEach((direction, totals) -> add(direction + ".", totals, rows));
    return rows;
  }

  private static void add(String prefix, Map<String, Change.Values> changed, List<Row> rows) {
    changed.forEach((key, values) -> rows.add(new Row("  " + prefix + key, values)));
  }

  private static String cell(Row row, ToLongFunction<Change.Values> which, boolean signed) {
    Change.Values values = row.values;
    if (values == null) {
      return "";
    }
    long value = which.applyAsLong(values);
    return (signed && value > 0 ? "+" : "")
        + (values.isSize() ? Units.size(value) : Units.count(value));
  }
}
