package io.memtrace.agent.threads;

import io.memtrace.agent.threads.LiveThreads.Group;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups threads by the pattern of their names and the stack that started them. A number that has
 * varied stays an N for as long as its group lives, so that the group keeps its name.
 */
final class ThreadGrouper {
  private Map<Group, NamePattern> patterns = Map.of();

  /** Each thread comes as a group of its own. */
  Map<Group, Integer> group(List<Group> threads) {
    Map<Group, NamePattern> current = new HashMap<>();
    Map<Group, Integer> sizes = new HashMap<>();
    for (Group thread : threads) {
      Group shape = new Group(NamePattern.shapeOf(thread.name()), thread.stack());
      NamePattern pattern = current.getOrDefault(shape, patterns.get(shape));
      pattern = pattern == null ? new NamePattern(thread.name()) : pattern;
      pattern.include(thread.name());
      current.put(shape, pattern);
      sizes.merge(shape, 1, Integer::sum);
    }
    patterns = current;
    Map<Group, Integer> named = new HashMap<>();
    current.forEach(
        (shape, pattern) ->
            named.merge(
                new Group(pattern.text(), shape.stack()),
                sizes.getOrDefault(shape, 0),
                Integer::sum));
    return named;
  }
}
