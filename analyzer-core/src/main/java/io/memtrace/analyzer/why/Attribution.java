package io.memtrace.analyzer.why;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who holds the memory of a finding. What is not known, or differs within it, is null or empty.
 *
 * @param path the labels of the scopes
 * @param stack outermost first, as far out as nearly all of the bytes share it
 * @param count of live allocations, threads or class loaders; 0 if it is not known
 * @param name the pattern of the threads' names, or the class of the loaders
 */
public record Attribution(
    @Nullable String space,
    @Nullable String library,
    List<String> path,
    @Nullable String site,
    List<String> stack,
    @Nullable String lastSeen,
    long count,
    @Nullable String name) {
  /** For threads or class loaders. */
  public static Attribution ofGroup(
      @Nullable String name, long count, @Nullable String site, List<String> stack) {
    return new Attribution(null, null, List.of(), site, stack, null, count, name);
  }
}
