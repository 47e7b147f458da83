package io.memtrace.analyzer.top;

import io.memtrace.analyzer.attach.AgentStatus.Holder;
import io.memtrace.analyzer.attach.AgentStatus.Space;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares each reading with the first one, and with one from some seconds before. */
final class History {
  /** A rate covers this many intervals between readings. */
  private static final int RATE_INTERVALS = 10;

  private final Deque<Earlier> recent = new ArrayDeque<>();
  private @Nullable Earlier first;

  Board add(Reading reading) {
    Earlier now = new Earlier(reading);
    first = first == null ? now : first;
    recent.addLast(now);
    Earlier before = recent.size() > RATE_INTERVALS ? recent.removeFirst() : recent.getFirst();
    long nanos = first.nanosTo(reading);
    double seconds = before.nanosTo(reading) / 1e9;
    List<Board.Row> rows = new ArrayList<>();
    for (Space space : reading.status().spaces()) {
      for (Holder holder : space.holders()) {
        OptionalLong lately = before.changeOf(holder);
        rows.add(
            new Board.Row(
                holder,
                nanos > 0 ? first.changeOf(holder) : OptionalLong.empty(),
                seconds > 0 && lately.isPresent()
                    ? OptionalLong.of(Math.round(lately.getAsLong() / seconds))
                    : OptionalLong.empty()));
      }
    }
    rows.sort(Comparator.comparingLong(row -> -row.holder().live()));
    return new Board(reading, nanos, reading.resident() - first.reading.resident(), rows);
  }

  private static final class Earlier {
    final Reading reading;
    private final Map<List<?>, Long> live = new HashMap<>();
    private final Set<String> cutSpaces = new HashSet<>();

    Earlier(Reading reading) {
      this.reading = reading;
      for (Space space : reading.status().spaces()) {
        space.holders().forEach(holder -> live.merge(holder.key(), holder.live(), Long::sum));
        if (space.unlisted() > 0) {
          cutSpaces.add(space.name());
        }
      }
    }

    long nanosTo(Reading later) {
      return Duration.between(reading.time(), later.time()).toNanos();
    }

    OptionalLong changeOf(Holder holder) {
      return live.containsKey(holder.key()) || !cutSpaces.contains(holder.space())
          ? OptionalLong.of(holder.live() - live.getOrDefault(holder.key(), 0L))
          : OptionalLong.empty();
    }
  }
}
