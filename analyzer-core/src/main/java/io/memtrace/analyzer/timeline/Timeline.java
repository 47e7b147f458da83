package io.memtrace.analyzer.timeline;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The course of each space and of the gauges, thinned to a bounded size. Every point and every
 * state in it is a true one.
 *
 * @param courses by the name of the space
 * @param lines the resident size, that of each space of mappings, the committed heap and each
 *     device's usage, where they were read
 * @param failureStates for each listed failed allocation, its place in its space's states, or -1
 */
public record Timeline(
    Map<String, Course> courses,
    Map<Line, Points> lines,
    List<Integer> failureStates,
    Optional<UnreadPeak> unreadPeak,
    List<KnownSite> sites) {
  /** A space's live total, and who held it. */
  public record Course(Points curve, List<State> states) {}

  /** Names a gauge's curve. */
  public record Line(Gauge.Kind kind, String of) {}

  /** A peak of resident size that is above every reading, and was reached between two times. */
  public record UnreadPeak(long bytes, long from, long to) {}

  /** A site of the ledger, which stands for all that read the same, and the most that they held. */
  public record KnownSite(Site site, long highest) {}

  public record Points(List<Long> times, List<Long> values) {}

  /**
   * Who held a space from one change or checkpoint to the next.
   *
   * @param changes by {@link ScopePath#serial}: how much more it holds itself than in the state
   *     before
   * @param siteChanges likewise, by the place in {@link #sites}
   * @param atCheckpoint whether the sites were read while it lasted. If not, they are out of date
   */
  public record State(
      long time,
      long until,
      long live,
      Map<Integer, Long> changes,
      Map<Integer, Long> siteChanges,
      boolean atCheckpoint) {}
}
