package io.memtrace.analyzer.report.html;

import io.memtrace.analyzer.leaks.Holder;
import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.model.ResidentSample;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.why.Attribution;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answer of {@code why}, as the page opens with it. */
record VerdictData(
    String headline, List<Entry> findings, List<String> notes, @Nullable String nextStep) {
  private static final String SMALL = " Something small does keep growing.";
  private static final int MOST_FINDINGS = 40;

  record Entry(
      String amount,
      boolean grown,
      boolean growing,
      boolean leading,
      String what,
      String detail,
      String advice,
      @Nullable String space,
      List<String> stack) {}

  /** Resident size by kind. Its times count from the start of the window. */
  record Breakdown(List<Long> times, List<Band> kinds) {}

  record Band(String key, String name, List<Long> values) {}

  /**
   * What grows steadily comes first, even if a cache that has filled grew by more. Null if there is
   * nothing to say.
   */
  static @Nullable VerdictData of(Growth growth) {
    Explanation verdict = growth.verdict();
    List<Finding> leading = verdict.leading();
    List<Entry> entries = new ArrayList<>();
    for (Finding each : verdict.findings()) {
      if (growth.small().stream()
          .noneMatch(small -> Growth.covers(each.holder(), Growth.attribution(small)))) {
        entries.add(entry(each, leading.contains(each), verdict.callsForAction(each)));
      }
    }
    growth.small().forEach(holder -> entries.add(entry(holder)));
    entries.sort(
        Comparator.comparing((Entry each) -> !each.growing).thenComparing(each -> !each.leading));
    return verdict.resident() == null && entries.isEmpty()
        ? null
        : new VerdictData(
            verdict.headline() + (growth.small().isEmpty() || verdict.growing() ? "" : SMALL),
            entries.subList(0, Math.min(entries.size(), MOST_FINDINGS)),
            verdict.notes(),
            verdict.nextStep());
  }

  /** Null if the recording has none. */
  static @Nullable Breakdown breakdown(Explanation verdict) {
    List<ResidentSample> read =
        verdict.samples().stream().filter(sample -> !sample.parts().isEmpty()).toList();
    List<Band> kinds =
        Stream.of(ResidentKind.values())
            .filter(kind -> read.stream().anyMatch(sample -> sample.parts().containsKey(kind)))
            .map(
                kind ->
                    new Band(
                        Text.key(kind),
                        kind.label(),
                        read.stream().map(each -> each.parts().getOrDefault(kind, 0L)).toList()))
            .toList();
    List<Long> times = read.stream().map(each -> each.time() - verdict.span().from()).toList();
    return read.isEmpty() ? null : new Breakdown(times, kinds);
  }

  private static Entry entry(Finding finding, boolean leading, boolean advised) {
    Attribution holder = finding.holder();
    String space = holder == null ? null : holder.space();
    return new Entry(
        finding.amount(),
        finding.hasGrown(),
        finding.trend().rises(),
        leading,
        Text.visible(finding.what()),
        Text.visible(finding.detail()),
        advised ? Text.visible(finding.advice()) : "",
        space == null ? null : Text.label(space),
        holder == null ? List.of() : innermostFirst(holder.stack()));
  }

  private static Entry entry(Holder small) {
    Site site = small.site();
    String from = site == null || site.stack().isEmpty() ? "" : ", from " + SiteText.full(site);
    ScopePath path = small.path().scope();
    long perMinute = Math.round(60 * small.bytesPerSecond().orElse(0));
    return new Entry(
        SiteText.size(Growth.grew(small), small.estimated()),
        true,
        true,
        true,
        "memory in "
            + Text.label(small.space())
            + from
            + (path.isUnscoped() ? "" : ", in the scope " + Text.path(path)),
        "It is small so far, but keeps rising by %s a minute, as a leak does. If it is only warming up, a longer recording will show it level off."
            .formatted(Units.size(perMinute)),
        "",
        Text.label(small.space()),
        innermostFirst(Growth.attribution(small).stack()));
  }

  private static List<String> innermostFirst(List<String> stack) {
    List<String> frames = new ArrayList<>(stack.stream().map(Text::visible).toList());
    Collections.reverse(frames);
    return frames;
  }
}
