package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.TimeRange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows the live bytes of each space through a replay, and the resident part of mappings. */
public final class SpaceLevels implements Listener {
  private final TimeRange window;
  private final Map<String, Series> live = new HashMap<>();
  private final Map<String, Series> resident = new HashMap<>();
  private final Set<LiveSpace> ordinary = new HashSet<>();
  private long lastBalanced;

  public SpaceLevels(TimeRange window) {
    this.window = window;
    this.lastBalanced = window.from();
  }

  @Override
  public void started(long time, List<HeldBytes> held) {
    for (LiveSpace space : held.stream().map(HeldBytes::space).distinct().toList()) {
      note(window.from(), space);
      if (!space.info.totalsOnly()) {
        ordinary.add(space);
      }
    }
  }

  @Override
  public void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    live.computeIfAbsent(space.name(), this::fromNothing).jump(event.time(), space.live());
  }

  @Override
  public void corrected(long time, ScopePath owner, LiveSpace space, long bytes, long count) {
    ordinary.add(space);
  }

  @Override
  public void balanced(long time) {
    ordinary.forEach(space -> note(time, space));
    lastBalanced = time;
  }

  @Override
  public void totalsBalanced(long time, List<? extends LiveSpace> spaces, List<HeldBytes> changes) {
    spaces.forEach(space -> note(time, space));
  }

  Series live(String space) {
    return live.getOrDefault(space, new Series(window));
  }

  /** Empty if it was not read. */
  Series resident(String space) {
    return resident.getOrDefault(space, new Series(window));
  }

  /** A light recording does not know what was allocated after this. */
  long lastBalanced() {
    return lastBalanced;
  }

  private void note(long time, LiveSpace space) {
    live.computeIfAbsent(space.name(), this::fromNothing).add(time, space.live());
    space
        .libraries()
        .resident()
        .ifPresent(
            bytes -> resident.computeIfAbsent(space.name(), this::fromNothing).add(time, bytes));
  }

  private Series fromNothing(String unused) {
    Series series = new Series(window);
    series.add(window.from(), 0);
    series.add(lastBalanced, 0);
    return series;
  }
}
