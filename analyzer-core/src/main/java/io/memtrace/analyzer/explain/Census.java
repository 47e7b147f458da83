package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.TimeRange;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Counts threads by the pattern of their names, and class loaders by their class. */
final class Census {
  /** A group's first count within this time of the window's start is what it started with. */
  private static final long OPENING_NANOS = 500_000_000;

  /** {@code stack} is where most of its threads were started, if that is known. */
  record Group(String name, long added, long count, CallStack stack) {}

  private record Key(String name, CallStack stack) {}

  private record Member(String name, CallStack stack, boolean isNew) {}

  private final TimeRange window;
  private final Map<Key, Series> threadGroups = new HashMap<>();
  private final Map<String, Series> loaders = new HashMap<>();
  private long firstLoaders = Long.MAX_VALUE;

  /** From the JDK's events on single threads: those alive, by their ids. */
  private final Map<Long, Member> threads = new HashMap<>();

  private final Map<String, Long> olderThatEnded = new HashMap<>();

  Census(TimeRange window) {
    this.window = window;
  }

  void add(Observation observation) {
    long time = observation.time();
    if (time > window.to()) {
      return;
    }
    if (observation instanceof Observation.Threads group) {
      threadGroups
          .computeIfAbsent(new Key(group.name(), group.stack()), unused -> new Series(window))
          .add(time, group.count());
    } else if (observation instanceof Observation.Loaders type) {
      loaders.computeIfAbsent(type.type(), unused -> new Series(window)).add(time, type.count());
      firstLoaders = Math.min(firstLoaders, time);
    } else if (observation instanceof Observation.ThreadAlive thread) {
      boolean isNew = time >= window.from() && !thread.stack().isEmpty();
      threads.putIfAbsent(thread.id(), new Member(thread.name(), thread.stack(), isNew));
    } else if (observation instanceof Observation.ThreadEnded thread) {
      Member ended = threads.remove(thread.id());
      if (ended != null && !ended.isNew && time >= window.from()) {
        olderThatEnded.merge(pattern(ended.name), 1L, Long::sum);
      }
    }
  }

  /** The agent's groups if there are any, and otherwise those of the JDK's events. */
  List<Group> threads() {
    if (!threadGroups.isEmpty()) {
      return threadGroups.entrySet().stream()
          .map(each -> group(each.getKey(), each.getValue(), window.from()))
          .toList();
    }
    return threads.values().stream()
        .collect(Collectors.groupingBy(member -> pattern(member.name)))
        .values()
        .stream()
        .map(this::group)
        .toList();
  }

  /** The class of loader of which most were added or, if none was, of which there are most. */
  Optional<Group> loaders() {
    long opening = Math.max(window.from(), Math.min(firstLoaders, window.to()));
    return loaders.entrySet().stream()
        .map(each -> group(new Key(each.getKey(), CallStack.NONE), each.getValue(), opening))
        .max(
            Comparator.comparingLong(Group::added)
                .thenComparingLong(Group::count)
                .thenComparing(Group::name));
  }

  private Group group(Key key, Series counts, long opening) {
    long count = counts.latest(window.to());
    return new Group(key.name, count - counts.latest(opening + OPENING_NANOS), count, key.stack);
  }

  private Group group(List<Member> members) {
    List<Member> started = members.stream().filter(Member::isNew).toList();
    List<Member> telling = started.isEmpty() ? members : started;
    CallStack stack =
        telling.stream()
            .collect(Collectors.groupingBy(Member::stack, Collectors.counting()))
            .entrySet()
            .stream()
            .filter(each -> 2 * each.getValue() > telling.size())
            .map(Map.Entry::getKey)
            .findAny()
            .orElse(CallStack.NONE);
    String name = members.stream().map(Member::name).reduce(Census::common).orElseThrow();
    long ended = olderThatEnded.getOrDefault(pattern(members.get(0).name), 0L);
    return new Group(name, started.size() - ended, members.size(), stack);
  }

  private static String pattern(String name) {
    return name.replaceAll("\\d+", "N");
  }

  /** Two names of one pattern, with an N for each number in which they differ. */
  private static String common(String one, String other) {
    String[] ours = words(one);
    String[] theirs = words(other);
    if (ours.length != theirs.length) {
      return pattern(one);
    }
    return IntStream.range(0, ours.length)
        .mapToObj(i -> ours[i].equals(theirs[i]) ? ours[i] : "N")
        .collect(Collectors.joining());
  }

  private static String[] words(String name) {
    return name.split("(?<=[\\dN])(?![\\dN])|(?<![\\dN])(?=[\\dN])", -1);
  }
}
