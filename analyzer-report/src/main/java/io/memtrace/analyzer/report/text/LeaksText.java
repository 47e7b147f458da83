package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.leaks.Holder;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.leaks.LibraryHolder;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.FailureText;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.result.Footprint;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is still held, for a person: the verdict, the holders, and the stacks of the first. */
public final class LeaksText {
  private static final int ROWS = 30;
  private static final int LIBRARIES = 8;
  private static final int STACKS = 5;
  private static final int PATH_BESIDE_SITE = 24;

  private LeaksText() {}

  public static void write(List<Leaks> all, Options options, OutputStream out) throws IOException {
    Page page = new Page(options.style());
    for (Leaks leaks : all) {
      Caveats.introduce(leaks.process(), page);
      FailureText.print(leaks.process(), false, page);
      page.gap();
      if (leaks.holders().isEmpty()) {
        page.paragraph(
            leaks.process().spaces().isEmpty()
                ? Caveats.nothingAllocated(leaks.process())
                : leaks.process().fidelity().withoutFrees().isEmpty()
                    ? "Nothing is still held."
                    : "Without frees, the recording cannot tell what is still held.");
        residentGrowth(leaks, page);
      } else {
        long least = options.all() ? 0 : leastShown(leaks);
        List<Holder> shown =
            leaks.holders().stream()
                .filter(
                    holder ->
                        holder.live() >= least || (mayLeak(holder) && !isMinor(leaks, holder)))
                .limit(options.all() ? Integer.MAX_VALUE : ROWS)
                .toList();
        verdict(leaks, page);
        holders(shown, leaks.holders().size(), page);
        libraries(
            leaks.libraries().stream().filter(each -> each.library().live() >= least).toList(),
            options.all(),
            page);
        MappedFilesText.print(leaks.process(), options.all(), page);
        explainTrends(leaks, shown, page);
        stacks(leaks, shown, options, page);
      }
    }
    page.writeTo(out);
  }

  /** The largest holder makes those that are far smaller not worth a line, unless they may leak. */
  private static long leastShown(Leaks leaks) {
    long largest =
        leaks.holders().stream()
            .mapToLong(holder -> holder.mostResident().orElse(holder.live()))
            .max()
            .orElse(0);
    return Math.min(SpaceFigures.MINOR_BYTES, largest / Units.NEGLIGIBLE);
  }

  /** The little that the JDK's own libraries take as a program starts is worth no warning. */
  private static boolean isMinor(Leaks leaks, Holder holder) {
    return leaks.process().space(holder.space()).map(SpaceFigures::isMinor).orElse(false);
  }

  private static boolean mayLeak(Holder holder) {
    return holder.trend().rises() || holder.trend() == Trend.UNDECIDED;
  }

  private static void verdict(Leaks leaks, Page page) {
    long growing = leaks.holders().stream().filter(Holder::growing).count();
    page.paragraph(
        "Growing: %s of %s."
            .formatted(
                growing == 0 ? "none" : Units.count(growing),
                Units.count(leaks.holders().size(), "holder")));
    if (leaks.holders().stream().noneMatch(holder -> holder.growing() && !isMinor(leaks, holder))) {
      residentGrowth(leaks, page);
    }
  }

  /** What no holder explains can still get a process killed. */
  private static void residentGrowth(Leaks leaks, Page page) {
    Footprint footprint = leaks.process().footprint();
    long last = footprint.resident().map(meter -> meter.last().measured()).orElse(0L);
    long first = footprint.firstResident().orElse(last);
    if (last > first && !Units.size(first).equals(Units.size(last))) {
      page.paragraph(
          "But resident size grew from %s to %s. To see what grew, run memtrace why."
              .formatted(Units.size(first), Units.size(last)));
    }
  }

  private static void holders(List<Holder> shown, int count, Page page) {
    boolean heldBefore =
        shown.stream().anyMatch(holder -> holder.change().orElse(holder.live()) != holder.live());
    Function<Holder, String> sites = SiteText.namesAmong(shown, Holder::site);
    page.gap();
    new Table<Holder>("Still held by", holder -> name(holder, sites))
        .keepingEndUnless(shown.stream().anyMatch(holder -> holder.site() != null))
        .column("Space", 7, holder -> Text.label(holder.space()))
        .column("Trend", 9, holder -> trend(holder.trend()))
        .column("Live", 8, holder -> SiteText.size(holder.live(), holder.estimated()))
        .column(
            "Resident",
            8,
            holder ->
                holder.mostResident().isEmpty()
                    ? ""
                    : "≤ " + TextReport.size(holder.mostResident()))
        .column("Change", 5, holder -> heldBefore ? change(holder.change()) : "")
        .column("Count", 4, holder -> (holder.estimated() ? "~" : "") + Units.count(holder.count()))
        .column("Oldest", 3, holder -> age(holder.age()))
        .column("Growth", 6, holder -> rate(holder.bytesPerSecond()))
        .column(
            "Mostly by", 2, holder -> holder.library() == null ? "" : Text.label(holder.library()))
        .print(shown, page);
    if (shown.size() < count) {
      page.note(Units.count(count - shown.size(), "smaller holder") + " not shown. Use --all.");
    }
    if (shown.stream().map(Holder::share).anyMatch(share -> share != null && share.estimated())) {
      page.note(SiteText.ESTIMATED);
    }
  }

  private static void libraries(List<LibraryHolder> libraries, boolean all, Page page) {
    if (libraries.isEmpty()) {
      return;
    }
    long growing = libraries.stream().filter(LibraryHolder::growing).count();
    List<LibraryHolder> shown =
        libraries.stream().limit(all ? libraries.size() : growing + LIBRARIES).toList();
    page.gap();
    new Table<LibraryHolder>("The same, by library", holder -> Text.label(holder.library().name()))
        .column("Space", 7, holder -> Text.label(holder.space()))
        .column("Trend", 9, holder -> trend(holder.trend()))
        .column("Live", 8, holder -> Units.size(holder.library().live()))
        .column("Resident", 8, holder -> TextReport.size(holder.library().resident()))
        .column("Growth", 6, holder -> rate(holder.bytesPerSecond()))
        .print(shown, page);
    if (shown.size() < libraries.size()) {
      page.note(Units.count(libraries.size() - shown.size()) + " more not shown. Use --all.");
    }
    if (shown.stream().anyMatch(holder -> holder.library().servesOthers())) {
      page.note(
          "The C++ library's bytes are the strings and streams of the libraries that use it.");
    }
  }

  private static void explainTrends(Leaks leaks, List<Holder> shown, Page page) {
    List<Holder> holders = shown.stream().filter(holder -> !isMinor(leaks, holder)).toList();
    shown.stream()
        .map(Holder::pool)
        .filter(Objects::nonNull)
        .forEach(
            pool ->
                page.note(
                    "(%s) is what that pool took from the host. Its buffers in use are the space %s."
                        .formatted(pool, pool)));
    if (holders.stream().anyMatch(holder -> holder.trend() == Trend.PAUSED)) {
      page.warning(
          "paused: it grew for as long as the process was busy, and may be a leak. Record more"
              + " work, or leave the idle time out with --to.");
    }
    if (holders.stream().anyMatch(holder -> holder.trend() == Trend.UNDECIDED)) {
      page.warning(
          "undecided: with hardly a checkpoint between the start and the end, a leak looks like a cache. Record for longer"
              + (leaks.process().light() ? ", or with the full settings." : "."));
    }
  }

  /** Without stacks, only a holder that grows shows one stack of its site. */
  private static void stacks(Leaks leaks, List<Holder> shown, Options options, Page page) {
    if (options.stacks() && leaks.holders().stream().allMatch(holder -> holder.site() == null)) {
      page.note(
          "Nothing that is held has a call stack. To get them, record with the agent, or with the stacks settings.");
    }
    List<Holder> stacked =
        shown.stream()
            .filter(holder -> holder.site() != null && holder.pool() == null)
            .filter(
                holder -> options.stacks() || (holder.trend().rises() && !isMinor(leaks, holder)))
            .limit(options.all() ? Integer.MAX_VALUE : STACKS)
            .toList();
    boolean folded = false;
    for (Holder holder : stacked) {
      SiteShare share = Objects.requireNonNull(holder.share());
      page.heading(
          "%s holds %s in %s, %s%s"
              .formatted(
                  SiteText.full(share.site()),
                  SiteText.size(share.live(), share.estimated()),
                  holder.space()
                      + (share.site().library() == null ? "" : " by " + share.site().library()),
                  Text.key(holder.trend()),
                  holder.path().scope().isUnscoped()
                      ? ""
                      : ", allocated in " + Text.path(holder.path().scope())));
      folded |= StackText.print(share.site(), options.all(), page);
    }
    if (!options.stacks() && !stacked.isEmpty()) {
      page.note("A site may have other callers than these. --stacks lists each stack on its own.");
    } else if (folded) {
      page.note(
          "Stacks that look alike may differ in their folded frames. --all shows every frame.");
    }
  }

  /** A site that has only a part of its holder's bytes says how large a part. */
  private static String name(Holder holder, Function<Holder, String> sites) {
    SiteShare share = holder.share();
    ScopePath scope = holder.path().scope();
    if (share == null || holder.pool() != null) {
      return Text.path(scope);
    }
    long percent = Math.round(100.0 * share.live() / Math.max(1, holder.live()));
    String part =
        percent == 100
            ? ""
            : " (" + (share.estimated() ? "~" : "") + (percent == 0 ? "<1" : percent) + "%)";

    return sites.apply(holder)
        + part
        + SiteText.seen(share.site())
        + (scope.isUnscoped() ? "" : " in " + Text.cutStart(Text.path(scope), PATH_BESIDE_SITE));
  }

  private static String trend(Trend trend) {
    return trend == Trend.GROWING ? "GROWING" : Text.key(trend);
  }

  private static String change(OptionalLong bytes) {
    return bytes.isEmpty() ? "" : Units.change(bytes.getAsLong());
  }

  private static String age(Holder.@Nullable Age age) {
    return age == null ? "" : (age.atLeast() ? "≥ " : "") + Units.duration(age.nanos());
  }

  private static String rate(OptionalDouble perSecond) {
    if (perSecond.isEmpty()) {
      return "";
    }
    double rate = perSecond.getAsDouble();
    return Math.abs(rate) >= 10
        ? Units.change(Math.round(rate)) + "/s"
        : Units.change(Math.round(rate * 3600)) + "/h";
  }
}
