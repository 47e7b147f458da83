package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.Site;
import io.memtrace.analyzer.result.SiteShare;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What one path, or one call stack below it, still holds in a space, without what lies below.
 *
 * @param change how far {@code live} is above what it held at the start; absent if that is unknown
 * @param age of its oldest live allocation; null if the recording cannot tell
 * @param bytesPerSecond absent unless it is growing, was until it paused, or may be
 * @param library the native library that must hold most of it, if the totals prove that of any
 * @param mostResident for mappings, a bound on how much of it is resident
 * @param share its site, and how much of it that holds. Of several, it is the largest or, if the
 *     holder grows, the largest that grows
 * @param estimated whether {@code live} rests on sampling
 */
public record Holder(
    ScopePath path,
    String space,
    long live,
    long count,
    OptionalLong change,
    @Nullable Age age,
    Trend trend,
    OptionalDouble bytesPerSecond,
    @Nullable String library,
    OptionalLong mostResident,
    @Nullable SiteShare share,
    boolean estimated) {

  /** An age at the end of the window, or a lower bound for it. */
  public record Age(long nanos, boolean atLeast) {}

  public @Nullable Site site() {
    return share == null ? null : share.site();
  }

  /** For example {@code pool:netty}, if it is all the host memory that this pool has allocated. */
  public @Nullable String pool() {
    return share == null ? null : share.site().pool();
  }

  Holder at(@Nullable SiteShare newShare) {
    return new Holder(
        path,
        space,
        live,
        count,
        change,
        age,
        trend,
        bytesPerSecond,
        library != null || newShare == null ? library : newShare.site().stack().library(),
        mostResident,
        newShare,
        estimated);
  }

  public boolean growing() {
    return trend == Trend.GROWING;
  }
}
