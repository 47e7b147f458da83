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
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is still held, for a person: the verdict, the holders, and the stacks of the first. */
public final class LeaksText {
  private static final int ROWS = 30;
  private static final int LIBRARIES = 8;
  private static final int STACKS = 5;
  private static final int FRAMES = 12;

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
                : "Nothing is still held.");
      } else {
        holders(leaks.holders(), options.all(), page);
        libraries(leaks.libraries(), options.all(), page);
        explainTrends(leaks, page);
        if (options.stacks()) {
          stacks(leaks, options.all(), page);
        }
      }
    }
    page.writeTo(out);
  }

  private static void holders(List<Holder> holders, boolean all, Page page) {
    long growing = holders.stream().filter(Holder::growing).count();
    List<Holder> shown = holders.stream().limit(all ? holders.size() : growing + ROWS).toList();
    page.paragraph(
        "Growing: %s of %s."
            .formatted(
                growing == 0 ? "none" : Units.count(growing),
                Units.count(holders.size(), "holder")));
    boolean heldBefore =
        shown.stream().anyMatch(holder -> holder.change().orElse(holder.live()) != holder.live());
    page.gap();
    new Table<Holder>("Still held by", LeaksText::name)
        .keepingEnd()
        .column("Space", 7, holder -> Text.label(holder.space()))
        .column("Trend", 9, holder -> trend(holder.trend()))
        .column("Live", 8, holder -> Units.size(holder.live()))
        .column(
            "Resident",
            8,
            holder ->
                holder.mostResident().isEmpty()
                    ? ""
                    : "≤ " + TextReport.size(holder.mostResident()))
        .column("Change", 5, holder -> heldBefore ? change(holder.change()) : "")
        .column("Count", 4, holder -> Units.count(holder.count()))
        .column("Oldest", 3, holder -> age(holder.age()))
        .column("Growth", 6, holder -> rate(holder.bytesPerSecond()))
        .column(
            "Mostly by", 2, holder -> holder.library() == null ? "" : Text.label(holder.library()))
        .print(shown, page);
    if (shown.size() < holders.size()) {
      page.note(
          Units.count(holders.size() - shown.size(), "smaller holder") + " not shown. Use --all.");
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

  /** The little that the JDK's own libraries take as a program starts is worth no warning. */
  private static void explainTrends(Leaks leaks, Page page) {
    List<Holder> holders =
        leaks.holders().stream()
            .filter(
                holder ->
                    !leaks.process().space(holder.space()).map(SpaceFigures::isMinor).orElse(false))
            .toList();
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

  private static void stacks(Leaks leaks, boolean all, Page page) {
    List<Holder> holders = leaks.holders();
    Set<String> totalsOnly = leaks.process().fidelity().totalsOnly();
    List<Holder> stacked = holders.stream().filter(holder -> holder.path().isFrame()).toList();
    if (stacked.isEmpty()) {
      page.note(
          holders.stream().allMatch(holder -> totalsOnly.contains(holder.space()))
              ? "Totals-only spaces have no call stacks."
              : "Nothing that is held has a call stack. To get them, record with the stacks settings.");
    }
    for (Holder holder : stacked.stream().limit(all ? stacked.size() : STACKS).toList()) {
      page.heading(
          "%s in %s, %s, allocated in %s"
              .formatted(
                  Units.size(holder.live()),
                  holder.space(),
                  Text.key(holder.trend()),
                  Text.path(holder.path().scope())));
      List<String> labels = holder.path().labels();
      int frames = labels.size() - holder.path().scope().depth();
      int shown = all ? frames : Math.min(frames, FRAMES);
      for (int i = 1; i <= shown; i++) {
        page.line("  " + Text.visible(labels.get(labels.size() - i)));
      }
      if (shown < frames) {
        page.line("  and " + Units.count(frames - shown, "more frame"));
      }
    }
  }

  private static String name(Holder holder) {
    ScopePath frame = holder.path();
    if (!frame.isFrame()) {
      return Text.path(frame);
    }
    for (ScopePath node = frame; node != null && node.isFrame(); node = node.parent()) {
      if (!Outline.isPlatform(node.label())) {
        frame = node;
        break;
      }
    }
    String method = frame.label().replaceFirst("^.*\\.(?=[^.]+\\.[^.]+$)", "");
    return Text.path(frame.scope()) + " at " + Text.visible(method);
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
