package io.memtrace.internal.journal;

import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** The ledger, the counter that numbers events, and the journal once there is one. */
public final class SequencedLedger implements EventSequence, Ledger.Announcer {
  /** Every recording thread writes the counter, so it has a cache line to itself. */
  private static final int COUNTER = 16;

  private final AtomicLongArray padded = new AtomicLongArray(2 * COUNTER);
  private final Ledger ledger = new Ledger(this);
  private volatile @Nullable Journal journal;

  public Ledger ledger() {
    return ledger;
  }

  /** Called once, when the recorder starts. */
  public void attach(Journal attached) {
    padded.set(COUNTER, attached.origin());
    journal = attached;
  }

  public boolean hasJournal() {
    return journal != null;
  }

  public Journal journal() {
    return Objects.requireNonNull(journal);
  }

  public boolean wants(Kind kind) {
    Journal current = journal;
    return current != null && current.wants(kind);
  }

  /** The span for a block that is about to begin, if its end is wanted. */
  public Journal.@Nullable Span openSpan(PathNode path) {
    return wants(Kind.SCOPE_END) ? journal().openSpan(path) : null;
  }

  @Override
  public long take(Kind kind) {
    return wants(kind) ? take() : UNRECORDED;
  }

  @Override
  public long take() {
    return padded.incrementAndGet(COUNTER);
  }

  @Override
  public void announce(Named named) {
    Journal current = journal;
    if (current != null) {
      current.name(named);
    }
  }
}
