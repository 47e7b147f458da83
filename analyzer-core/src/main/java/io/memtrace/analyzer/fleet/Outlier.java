package io.memtrace.analyzer.fleet;

/**
 * A finding that {@link OutlierRule} finds far above the fleet's.
 *
 * @param median of that holder, over all processes that were recorded the same way
 * @param medianAtAge the same for those nearest in age, with the younger ones brought to its age
 */
public record Outlier(
    ProcessSummary process, FindingSummary finding, long median, long medianAtAge) {
  long excess() {
    return finding.now() - Math.max(median, medianAtAge);
  }
}
