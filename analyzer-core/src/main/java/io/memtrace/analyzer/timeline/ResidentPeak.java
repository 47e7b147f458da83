package io.memtrace.analyzer.timeline;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.timeline.Timeline.UnreadPeak;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a peak that the readings of resident size missed, by when the kernel's own peak rose. */
final class ResidentPeak {
  /** The kernel's counters lag a little, so a peak less than this part higher is no news. */
  private static final int NOISE = 50;

  private final TimeRange window;
  private @Nullable Gauge latest;
  private @Nullable UnreadPeak rise;
  private long highestRead;

  ResidentPeak(TimeRange window) {
    this.window = window;
  }

  void take(Gauge gauge) {
    if (!gauge.of().isEmpty() || !window.contains(gauge.time())) {
      return;
    }
    if (gauge.kind() == Gauge.Kind.RESIDENT) {
      highestRead = Math.max(highestRead, gauge.bytes());
    } else if (gauge.kind() == Gauge.Kind.PEAK_RESIDENT) {
      if (latest != null && gauge.bytes() > Math.max(latest.bytes(), risenTo())) {
        rise = new UnreadPeak(gauge.bytes(), latest.time(), gauge.time());
      }
      latest = gauge;
    }
  }

  Optional<UnreadPeak> unread() {
    return Optional.ofNullable(risenTo() > highestRead + highestRead / NOISE ? rise : null);
  }

  private long risenTo() {
    return rise == null ? 0 : rise.bytes();
  }
}
