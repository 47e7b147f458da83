package io.memtrace.internal.context;

import io.memtrace.internal.ledger.SpaceSlot;

/** Counts what happens inside an observation. It is called inside a report, on any thread. */
public interface Observer {
  void allocated(SpaceSlot space, long bytes);

  void freed(SpaceSlot space, long bytes);

  void releaseFailed(SpaceSlot space);

  void copied(int direction, long bytes);
}
