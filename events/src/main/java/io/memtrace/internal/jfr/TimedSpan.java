package io.memtrace.internal.jfr;

import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.ledger.PathNode;

/** The span of a block that is not read. It keeps the end event, which JFR times. */
class TimedSpan implements Journal.Span {
  final ScopeEndEvent event = new ScopeEndEvent();

  /** The path is read now, while its cache line is here. Another thread may have it by the end. */
  TimedSpan(PathNode path) {
    event.path = path.id();
    event.label = path.label();
  }

  @Override
  public void start(long parent) {
    event.parent = parent;
    event.timed = true;
    event.begin();
  }

  @Override
  public void stop() {}

  @Override
  public final void commit(long number, long block, boolean misused) {
    event.number = number;
    event.block = block;
    event.misused = misused;
    event.commit();
  }
}
