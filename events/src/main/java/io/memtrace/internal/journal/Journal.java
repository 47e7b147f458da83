package io.memtrace.internal.journal;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.SpaceSlot;

/**
 * Writes events. A {@code block} is the id of the nearest open block around the place where
 * something happened, or 0.
 */
public interface Journal {
  /** The time and the readings between a block's beginning and its end. */
  interface Span {
    /** The last thing done as the block begins, so that the library's own work is left out. */
    void start(long parent);

    /** The first thing done as it ends. */
    void stop();

    void commit(long number, long block, boolean misused);
  }

  /** Whether a running recording wants this kind of event. It never blocks. */
  boolean wants(Kind kind);

  /** The number before this ledger's first. */
  long origin();

  void name(Named named);

  /** Takes the readings for a block that is about to begin, after so many of its kind. */
  Span openSpan(PathNode path, long calls);

  /** The span of a block that began with no recording. */
  Span lateSpan(PathNode path, long parent);

  void scopeBegin(long number, PathNode path, long parent, long block);

  void allocation(long number, Account owner, long block, long bytes);

  /** Before a failed allocation: writes the space's changes that no event has told of. */
  void holders(SpaceSlot space, EventSequence sequence);

  void allocationFailed(long number, Account account, long block, long bytes);

  void free(
      long number,
      Account freeing,
      long block,
      long bytes,
      long allocation,
      Account owner,
      long ownerBlock);

  void freeFailed(long number, Account owner, long bytes, long allocation);

  void copy(long number, PathNode path, long block, int direction, long bytes);
}
