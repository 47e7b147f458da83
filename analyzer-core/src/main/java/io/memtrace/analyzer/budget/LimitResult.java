package io.memtrace.analyzer.budget;

import java.util.List;

/**
 * The values that one limit was held against.
 *
 * @param values highest first
 * @param unknown who and why, for each value that the recording does not show
 */
public record LimitResult(Budget budget, Limit limit, List<Value> values, List<String> unknown) {
  /** The value of the process or of one path, in one space. It may be only a lower bound. */
  public record Value(String who, long value, boolean atLeast) {}

  public List<Value> offenders() {
    return values.stream().takeWhile(each -> each.value > limit.most()).toList();
  }
}
