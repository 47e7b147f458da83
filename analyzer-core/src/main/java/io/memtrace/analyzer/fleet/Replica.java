package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.words.Text;
import org.jspecify.annotations.Nullable;

/**
 * One process, as it stands in its fleet.
 *
 * @param finding the one behind the verdict; null if that needs none
 */
public record Replica(ProcessSummary process, Verdict verdict, @Nullable FindingSummary finding) {
  /** A process has the first of these that applies. */
  public enum Verdict {
    OUTLIER,
    /** It has a leak that most others do not have, but that is not far above theirs. */
    GROWING,
    SHARED_LEAK,
    /** Too few others were recorded the same way. */
    NOT_COMPARED,
    ORDINARY;

    public String key() {
      return Text.key(this).replace('_', '-');
    }
  }
}
