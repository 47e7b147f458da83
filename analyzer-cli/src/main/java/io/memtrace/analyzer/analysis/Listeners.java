package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Detail;
import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.Gauge;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Several listeners as one. */
final class Listeners implements Listener {
  static final Listener NONE = new Listener() {};

  private final List<Listener> all;

  private Listeners(List<Listener> all) {
    this.all = all;
  }

  static Listener of(List<Listener> all) {
    return all.isEmpty() ? NONE : all.size() == 1 ? all.get(0) : new Listeners(all);
  }

  @Override
  public Set<Detail> details() {
    return all.stream().flatMap(each -> each.details().stream()).collect(Collectors.toSet());
  }

  @Override
  public void started(long time, List<HeldBytes> held) {
    all.forEach(each -> each.started(time, held));
  }

  @Override
  public void blockBegan(Block block) {
    all.forEach(each -> each.blockBegan(block));
  }

  @Override
  public void blockEnded(Block block) {
    all.forEach(each -> each.blockEnded(block));
  }

  @Override
  public void allocated(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    all.forEach(each -> each.allocated(event, where, owner, space));
  }

  @Override
  public void freed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    all.forEach(each -> each.freed(event, where, owner, space));
  }

  @Override
  public void copied(Event event, ScopePath where, Direction direction) {
    all.forEach(each -> each.copied(event, where, direction));
  }

  @Override
  public void allocationFailed(long time, LiveSpace space) {
    all.forEach(each -> each.allocationFailed(time, space));
  }

  @Override
  public void deviceRead(Gauge usage) {
    all.forEach(each -> each.deviceRead(usage));
  }

  @Override
  public void corrected(long time, ScopePath owner, LiveSpace space, long bytes, long count) {
    all.forEach(each -> each.corrected(time, owner, space, bytes, count));
  }

  @Override
  public void balanced(long time) {
    all.forEach(each -> each.balanced(time));
  }

  @Override
  public void finished(long time) {
    all.forEach(each -> each.finished(time));
  }
}
