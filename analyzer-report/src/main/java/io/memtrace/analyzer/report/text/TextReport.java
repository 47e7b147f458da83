package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.MappedFile;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.FailureText;
import io.memtrace.analyzer.report.page.FootprintText;
import io.memtrace.analyzer.report.page.LibraryText;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.StringJoiner;

/** The summary for a person: how high each space went, who held it, what is left, what moved. */
public final class TextReport {
  private static final int HOLDERS_NAMED = 3;
  private static final int LIBRARIES_NAMED = 5;
  private static final int FEW_BYTES = 64;
  private static final int TREES = 4;
  private static final int SPACES_LISTED = 20;

  /** What a path holds itself, stack frames included. */
  private record Share(PathFigures path, long bytes) {}

  private TextReport() {}

  public static void write(List<ProcessFigures> processes, Options options, OutputStream out)
      throws IOException {
    options.requireSpace(processes);
    Page page = new Page(options.style());
    for (ProcessFigures process : processes) {
      Caveats.introduce(process, page);
      describe(process, options, page);
      if (options.stacks() && process.lacksStacks()) {
        page.note(
            "No allocation has a call stack. To get them, record with the agent, or with the stacks settings.");
      }
      new FootprintText(options.footprintOf(process), process).print(page);
    }
    page.writeTo(out);
  }

  private static void describe(ProcessFigures process, Options options, Page page) {
    List<SpaceFigures> spaces =
        process.spacesByHeight().stream().filter(space -> options.shows(space.name())).toList();
    page.gap();
    if (spaces.isEmpty()) {
      page.paragraph(
          options.space() == null
              ? Caveats.nothingAllocated(process)
              : "No allocation was reported there.");
    } else {
      int listed = options.all() ? spaces.size() : Math.min(SPACES_LISTED, spaces.size());
      spaceTable(process).print(spaces.subList(0, listed), page);
      if (listed < spaces.size()) {
        page.note(Units.count(spaces.size() - listed, "smaller space") + " folded. Use --all.");
      }
    }
    copies(process, page);
    FailureText.print(process, options.all(), page);
    int shown = options.all() ? spaces.size() : Math.min(TREES, spaces.size());
    for (int i = 0; i < shown; i++) {
      describe(process, spaces.get(i), i == 0, options.all(), page);
    }
    if (shown < spaces.size()) {
      page.note(
          Units.count(spaces.size() - shown, "smaller space")
              + " not shown by path. Use --space or --all.");
    }
    if (spaces.isEmpty() && !process.paths().isEmpty()) {
      page.gap();
      new PathTree(process, "", true, options.all()).print(page);
    }
  }

  /** A minor space gets only a summary, and so does one of a few bytes beside a large one. */
  private static void describe(
      ProcessFigures process, SpaceFigures space, boolean first, boolean all, Page page) {
    long highest = process.spacesByHeight().get(0).height();
    boolean tiny = space.height() < Math.min(FEW_BYTES, highest / Units.NEGLIGIBLE);
    boolean brief = (space.isMinor() || tiny) && !first && !all;
    page.heading("Space " + Text.label(space.name()) + (space.totalsOnly() ? ", totals only" : ""));
    if (!brief) {
      sites(process, space, page);
    }
    if (!brief || space.figures().orZero(Figure.LIVE) == 0) {
      holders(
          process,
          space,
          space.atTop(),
          space.top(),
          space.totalsOnly() ? "At the highest checkpoint" : "At the peak",
          page);
    }
    holders(process, space, Figure.LIVE, Figure.LIVE, "Still held", page);
    LibraryText.line(space, all ? Integer.MAX_VALUE : LIBRARIES_NAMED).ifPresent(page::paragraph);
    if (space.name().equals(MappedFile.SPACE) && !brief) {
      MappedFilesText.print(process, all, page);
    }
    if (brief) {
      page.note("Its paths are folded. Use --space or --all.");
    } else {
      page.gap();
      new PathTree(process, space.name(), first, all).print(page);
    }
  }

  private static Table<SpaceFigures> spaceTable(ProcessFigures process) {
    return new Table<SpaceFigures>("Space", space -> Text.label(space.name()))
        .column("Initial", 4, space -> nonZero(space, Figure.INITIAL))
        .column("Peak", 9, space -> measured(space, Figure.PEAK))
        .column(
            "Peak after",
            3,
            space ->
                space.peakTime().isEmpty() || space.totalsOnly()
                    ? ""
                    : Units.duration(space.peakTime().getAsLong() - process.span().from()))
        .column("Highest", 8, space -> measured(space, Figure.HIGHEST))
        .column("Still held", 8, space -> measured(space, Figure.LIVE))
        .column("Resident", 8, space -> size(space.libraries().resident()))
        .column("Allocated", 7, space -> measured(space, Figure.ALLOCATED))
        .column("Allocations", 5, space -> measured(space, Figure.ALLOCATIONS))
        .column("Freed", 2, space -> nonZero(space, Figure.FREED))
        .column("Complete", 6, space -> space.complete() ? "" : "no");
  }

  private static String measured(SpaceFigures space, Figure figure) {
    OptionalLong value = space.figures().find(figure);
    String mark = space.info().sampled() ? "~" : "";
    return value.isPresent() ? mark + Units.of(figure, value.getAsLong()) : "";
  }

  static String size(OptionalLong bytes) {
    return bytes.isPresent() ? Units.size(bytes.getAsLong()) : "";
  }

  private static String nonZero(SpaceFigures space, Figure figure) {
    return space.figures().orZero(figure) == 0 ? "" : measured(space, figure);
  }

  private static void copies(ProcessFigures process, Page page) {
    List<Direction> used = process.copies().directions();
    if (!used.isEmpty()) {
      page.gap();
      new Table<Direction>("Copies", direction -> direction.toString().replace('_', ' '))
          .column("Copied", 2, direction -> Units.size(process.copies().bytes().orZero(direction)))
          .column("Calls", 1, direction -> Units.count(process.copies().calls().orZero(direction)))
          .print(used, page);
    }
  }

  /** A line for each of the sites that hold most. */
  private static void sites(ProcessFigures process, SpaceFigures space, Page page) {
    long whole = space.figures().orZero(Figure.LIVE);
    List<SiteShare> largest =
        SiteShare.merge(
                process.sites().stream()
                    .filter(each -> each.site().space().equals(space.name()))
                    .map(SiteFigures::share))
            .stream()
            .filter(share -> share.live() >= whole / Units.NEGLIGIBLE)
            .limit(HOLDERS_NAMED)
            .toList();
    if (!largest.isEmpty()) {
      new Table<SiteShare>("Largest sites", share -> SiteText.full(share.site()))
          .column(
              "Through",
              1,
              share ->
                  share.site().label() == null
                      ? ""
                      : Text.visible(Objects.requireNonNullElse(share.site().through(), "")))
          .column("Still held", 3, share -> SiteText.size(share.live(), share.estimated()))
          .column("Share", 2, share -> Units.percent(share.live(), whole))
          .keepingEndUnless(true)
          .print(largest, page);
      page.gap();
    }
  }

  /** One sentence that names the paths with the largest shares of a total. */
  private static void holders(
      ProcessFigures process,
      SpaceFigures space,
      Figure figure,
      Figure total,
      String when,
      Page page) {
    List<Share> shares =
        process.paths().stream()
            .filter(path -> !path.node().isFrame())
            .map(path -> new Share(path, path.own(space.name(), figure, true)))
            .filter(share -> share.bytes > 0)
            .sorted(Comparator.comparingLong(Share::bytes).reversed())
            .toList();
    if (shares.isEmpty()) {
      return;
    }
    long whole = space.figures().orZero(total);
    StringJoiner named = new StringJoiner(", ");
    for (Share share : shares.subList(0, Math.min(HOLDERS_NAMED, shares.size()))) {
      String path = Text.cutStart(Text.path(share.path.node()), 60);
      named.add(path + " " + Units.percent(share.bytes, whole));
    }
    if (shares.size() > HOLDERS_NAMED) {
      named.add("and " + Units.count(shares.size() - HOLDERS_NAMED) + " more");
    }
    page.paragraph(when + " (" + Units.size(whole) + "): " + named);
  }
}
