package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.why.Basis;
import io.memtrace.analyzer.why.Finding;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Finding} without its stack.
 *
 * @param bytesPerSecond null unless it rises steadily
 */
public record FindingSummary(
    HolderId holder,
    long grew,
    long now,
    Basis basis,
    Trend trend,
    @Nullable Double bytesPerSecond,
    boolean maybeGarbage,
    String what,
    String detail,
    String advice)
    implements Serializable {
  static FindingSummary of(Finding finding) {
    return new FindingSummary(
        HolderId.of(finding),
        finding.grew(),
        finding.now(),
        finding.size().basis(),
        finding.trend(),
        finding.bytesPerSecond().stream().boxed().findAny().orElse(null),
        finding.maybeGarbage(),
        finding.what(),
        finding.detail(),
        finding.advice());
  }

  public boolean estimated() {
    return basis.isEstimate();
  }

  /** Whether it rises as a leak does. */
  public boolean leaks() {
    return trend.rises() && grew >= Finding.LEAST_BYTES && holder.cause().canLeak();
  }
}
