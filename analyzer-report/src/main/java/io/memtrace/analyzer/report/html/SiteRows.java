package io.memtrace.analyzer.report.html;

import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.report.page.SiteText;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.timeline.Timeline.KnownSite;
import io.memtrace.analyzer.words.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sites as the page lists them. The bytes of those past the limit stay with their path. */
final class SiteRows {
  static final int NONE = -1;

  /** The program's own frame and line, and what else tells the site from others. */
  record Name(String label, List<String> notes) {
    static Name of(Site site) {
      List<String> notes = new ArrayList<>();
      note(notes, "last seen at ", site.lastSeen());
      note(notes, "through ", site.label() == null ? null : site.through());
      note(notes, "", site.library());
      note(notes, "the chunks behind ", site.pool());
      if (site.stack().isCut()) {
        notes.add("the stack was cut, so it may stand for several callers");
      }
      return new Name(SiteText.name(site), notes);
    }

    private static void note(List<String> notes, String words, @Nullable String name) {
      if (name != null) {
        notes.add(words + Text.visible(name));
      }
    }
  }

  record Row(int path, String label, List<String> notes, boolean estimated, boolean growing) {}

  private record Key(int path, String space, Name name) {}

  private final PathRows paths;
  private final Growth growth;
  private final int limit;
  private final Set<Key> estimated = new HashSet<>();
  private final Map<Row, Integer> rows = new LinkedHashMap<>();
  private final Map<Integer, Integer> byNumber = new HashMap<>();
  private final Map<Integer, Integer> byFrame = new HashMap<>();

  SiteRows(
      ProcessFigures process, List<KnownSite> known, PathRows paths, Growth growth, int limit) {
    this.paths = paths;
    this.growth = growth;
    this.limit = limit;
    process.sites().stream()
        .filter(SiteFigures::estimated)
        .forEach(each -> estimated.add(keyOf(each.site())));
    IntStream.range(0, known.size())
        .boxed()
        .sorted(Comparator.comparingLong(number -> -known.get(number).highest()))
        .limit(limit)
        .forEach(number -> byNumber.put(number, add(rowOf(known.get(number).site()))));
    Map<Integer, Row> atFrames = new LinkedHashMap<>();
    process.sites().stream()
        .filter(each -> each.node().isFrame())
        .sorted(Comparator.comparingLong(each -> -each.live()))
        .forEach(
            each ->
                atFrames.merge(paths.of(each.node().serial()), rowOf(each.site()), SiteRows::both));
    atFrames.forEach((frame, row) -> byFrame.put(frame, add(row)));
  }

  List<Row> list() {
    return List.copyOf(rows.keySet());
  }

  /** By a site's number in the timeline. */
  int ofNumber(int number) {
    return byNumber.getOrDefault(number, NONE);
  }

  /** By the row of the frame at which a site's stack ends. */
  int ofFrame(int row) {
    return byFrame.getOrDefault(row, NONE);
  }

  private int add(Row row) {
    if (row.path >= 0 && rows.size() < limit) {
      rows.putIfAbsent(row, rows.size());
    }
    return rows.getOrDefault(row, NONE);
  }

  private Row rowOf(Site site) {
    Key key = keyOf(site);
    return new Row(
        key.path, key.name.label, key.name.notes, estimated.contains(key), growth.includes(site));
  }

  private Key keyOf(Site site) {
    return new Key(paths.of(site.path().serial()), site.space(), Name.of(site));
  }

  /** Several sites end at one row if that is folded or, without {@code --lines}, has no line. */
  private static Row both(Row one, Row other) {
    String method = Frames.method(one.label);
    String shared = method.equals(Frames.method(other.label)) ? method : "(several sites)";
    String label = one.label.equals(other.label) ? one.label : shared;
    List<String> notes = one.notes.stream().filter(other.notes::contains).toList();
    return new Row(
        one.path, label, notes, one.estimated || other.estimated, one.growing && other.growing);
  }
}
