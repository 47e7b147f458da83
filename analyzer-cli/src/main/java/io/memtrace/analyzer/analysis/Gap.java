package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.TimeRange;
import java.util.ArrayList;
import java.util.List;

/** A time in which a timeline cannot be trusted. */
public record Gap(Warning.Code cause, TimeRange when) {
  /** A loss lasts until a checkpoint has made the live bytes right again. */
  static List<Gap> of(LossTracker losses, TimeRange window, boolean lightThroughout) {
    List<Gap> gaps = new ArrayList<>();
    for (LossTracker.Loss loss : losses.losses()) {
      long from = Math.max(window.from(), loss.when().from());
      long to = loss.healed() < 0 ? window.to() : Math.min(window.to(), loss.healed());
      gaps.add(new Gap(Warning.Code.EVENTS_MISSING, new TimeRange(from, to)));
    }
    TimeRange light = losses.light();
    if (light != null && !lightThroughout) {
      gaps.add(new Gap(Warning.Code.TOTALS_ONLY, light));
    }
    return gaps;
  }
}
