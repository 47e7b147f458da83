package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Frames;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SiteFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words a site, for any report. The program's own frame comes first. */
public final class SiteText {
  public static final String ESTIMATED =
      "~ An estimate: allocations were sampled, or a site was cut to fit its path's total.";

  private SiteText() {}

  /** For example "Exporter.handle:41". A stack of libraries alone is named by one of those. */
  public static String name(Site site) {
    String name =
        Stream.of(site.label(), site.stack().mark(), site.through())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("(no site)");
    return Text.visible(name);
  }

  /** The same, and where it was last seen. */
  public static String full(Site site) {
    String seen = site.lastSeen();
    return name(site) + (seen == null ? "" : " (last seen at " + Text.visible(seen) + ")");
  }

  /** The short form of where it was last seen, for a table; "" if nowhere. */
  public static String seen(Site site) {
    String seen = site.lastSeen();
    return seen == null ? "" : " → " + Text.visible(seen);
  }

  /** For example " in request/retry". Work outside any scope has no need of it. */
  public static String in(ScopePath path) {
    return path.isUnscoped() ? "" : " in " + Text.path(path);
  }

  public static String size(long bytes, boolean estimated) {
    return (estimated ? "~" : "") + Units.size(bytes);
  }

  /** The node of the program's own frame, where the tree has the stack and that has one. */
  public static ScopePath namingFrame(SiteFigures figures) {
    List<String> frames = figures.site().stack().frames();
    int own = figures.site().own().indexIn(frames);
    ScopePath node = figures.node();
    for (int i = frames.size() - 1; own >= 0 && i > own && node.isFrame(); i--) {
      node = Objects.requireNonNull(node.parent());
    }
    return node;
  }

  /** The program's own frames without their packages, innermost first. */
  private static List<String> ownFrames(Site site) {
    List<String> frames = site.stack().frames();
    List<String> own =
        new ArrayList<>(
            frames.stream().filter(site.own().within(frames)).map(Frames::brief).toList());
    Collections.reverse(own);
    return own;
  }

  /**
   * Names the sites of some rows. Where two rows would read the same, each also gets the nearest
   * caller that tells it from the other.
   */
  public static <R> Function<R, String> namesAmong(
      List<R> rows, Function<R, @Nullable Site> siteOf) {
    Map<List<Object>, List<List<String>>> alike = new HashMap<>();
    for (R row : rows) {
      Site site = siteOf.apply(row);
      if (site != null) {
        alike.computeIfAbsent(readsAs(site), unused -> new ArrayList<>()).add(ownFrames(site));
      }
    }
    Map<List<Object>, Integer> depths = new HashMap<>();
    alike.forEach((name, stacks) -> depths.put(name, firstDifference(stacks)));
    return row -> {
      Site site = Objects.requireNonNull(siteOf.apply(row));
      List<String> own = ownFrames(site);
      int depth = depths.getOrDefault(readsAs(site), own.size());
      return name(site) + (depth < own.size() ? " from " + Text.visible(own.get(depth)) : "");
    };
  }

  /** Says so if a stack that a report shows, or would take a site from, lacks its outer frames. */
  static Optional<String> cutStacks(ProcessFigures process) {
    long cut =
        process.sites().stream()
            .filter(each -> each.site().stack().isCut() && !isCutOnPurpose(each.site()))
            .filter(each -> matters(each, process))
            .count();
    return cut == 0
        ? Optional.empty()
        : Optional.of(
            Units.count(cut, "call stack")
                + (cut == 1 ? " was" : " were")
                + " cut at (truncated), so different callers may have been merged. The agent's sites keep 256 frames; put the callers in scopes to tell them apart. JFR's stacks keep 64, or more with -XX:FlightRecorderOptions:stackdepth=512.");
  }

  /** The agent leaves out who needed a class, and who made the JDK copy a file's name. */
  private static boolean isCutOnPurpose(Site cut) {
    List<String> frames = cut.stack().frames();
    return (frames.size() == 2 && "libjava.so".equals(cut.library()))
        || (frames.size() > 1 && frames.get(1).startsWith("java.lang.ClassLoader."));
  }

  /** As the JDK starts, it allocates a little from very deep stacks. */
  private static boolean matters(SiteFigures site, ProcessFigures process) {
    SpaceFigures space = process.space(site.site().space()).orElse(null);
    if (space == null || space.isMinor()) {
      return false;
    }
    boolean holds = site.live() > space.figures().orZero(Figure.LIVE) / Units.NEGLIGIBLE;
    boolean allocates =
        site.allocated() > space.figures().orZero(Figure.ALLOCATED) / Units.NEGLIGIBLE;
    return site.node().isFrame() ? holds || allocates : holds && site.site().label() == null;
  }

  private static List<Object> readsAs(Site site) {
    return List.of(site.path().labels(), site.space(), site.key());
  }

  private static int firstDifference(List<List<String>> stacks) {
    List<String> first = stacks.get(0);
    return stacks.stream()
        .mapToInt(other -> Arrays.mismatch(first.toArray(), other.toArray()))
        .filter(depth -> depth >= 0)
        .min()
        .orElse(Integer.MAX_VALUE);
  }
}
