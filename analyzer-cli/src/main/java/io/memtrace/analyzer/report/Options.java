package io.memtrace.analyzer.report;

import org.jspecify.annotations.Nullable;

/**
 * What the user asked a report to show.
 *
 * @param space the one space to show, or null for the format's default
 * @param metric what weighs a flame graph, or null for the default
 * @param blocks whether to list every block
 * @param all whether the text report shows every path, however small
 */
public record Options(
    @Nullable String space, @Nullable Metric metric, boolean blocks, boolean all, Style style) {

  /** The defaults. */
  public static Options of(Style style) {
    return new Options(null, null, false, false, style);
  }
}
