package io.memtrace.internal.jfr;

import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.ledger.PathNode;

/** The span of a block that is not read. It keeps the end event, which JFR times. */
class TimedSpan implements Journal.Span {
  final ScopeEndEvent event = new ScopeEndEvent();

  @Override
  public void start() {
    event.timed = true;
    event.begin();
  }

  @Override
  public void stop() {}

  @Override
  public final void commit(long number, PathNode path, long block, long parent, boolean misused) {
    event.number = number;
    event.path = path.id();
    event.block = block;
    event.parent = parent;
    event.label = path.label();
    event.misused = misused;
    event.commit();
  }
}
