package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.why.Basis;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An invented process. Sizes are MiB, and times are minutes. */
final class Pod {
  static final long MIB = 1 << 20;
  private static final long MINUTE = 60_000_000_000L;

  private final String name;
  private final long age;
  private final List<FindingSummary> findings = new ArrayList<>();
  private long recorded;
  private long tracked;
  private boolean agent = true;

  /** It is recorded from its start. */
  Pod(String name, long age) {
    this.name = name;
    this.age = age;
    this.recorded = age;
    this.tracked = age;
  }

  static Fleet fleet(List<Pod> pods) {
    return Fleet.of(new Summaries(pods.stream().map(Pod::summary).toList(), List.of()));
  }

  /** As in a ring buffer. Call it before any finding is added. */
  Pod recordedOnlyFor(long minutes) {
    recorded = minutes;
    return this;
  }

  /** As after {@code attach --load}. */
  Pod trackedOnlyFor(long minutes) {
    tracked = minutes;
    return recordedOnlyFor(minutes);
  }

  Pod withoutAgent() {
    agent = false;
    return this;
  }

  /** Native memory that has grown evenly since the start. */
  Pod leaks(String site, long now) {
    return with(Cause.NATIVE, site, now * recorded / tracked, now, Trend.GROWING);
  }

  /** Native memory that has levelled off. */
  Pod caches(String site, long now) {
    return with(Cause.NATIVE, site, recorded == age ? now : 0, now, Trend.FILLED);
  }

  Pod holds(Cause cause, long now) {
    return with(cause, null, recorded == age ? now : 0, now, Trend.BOUNDED);
  }

  Pod with(Cause cause, @Nullable String site, long grew, long now, Trend trend) {
    HolderId holder =
        new HolderId(
            cause, site == null ? null : "native:malloc", null, site, null, null, List.of());
    Double rate = trend == Trend.GROWING ? grew * MIB / (60.0 * recorded) : null;
    findings.add(
        new FindingSummary(
            holder, grew * MIB, now * MIB, Basis.ASKED, trend, rate, false, "", "", ""));
    return this;
  }

  ProcessSummary summary() {
    long size = findings.stream().mapToLong(FindingSummary::now).sum();
    return new ProcessSummary(
        name,
        null,
        1L,
        0,
        recorded * MINUTE,
        age * MINUTE,
        tracked * MINUTE,
        null,
        new Explanation.Resident(0, size, size),
        null,
        agent,
        "",
        List.copyOf(findings),
        List.of());
  }
}
