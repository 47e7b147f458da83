package io.memtrace.internal.journal;

import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.Ledger;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.Stripe;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/** The ledger, the counter that numbers events, and the journal once there is one. */
public final class SequencedLedger implements EventSequence, Ledger.Announcer {
  /** The one of this copy of the library. */
  public static final SequencedLedger SHARED = new SequencedLedger();

  /** Every recording thread writes the counter, so it has a cache line to itself. */
  @SuppressWarnings("unused")
  private static final class Counter {
    long before1, before2, before3, before4, before5, before6, before7;
    volatile long last;
    long after1, after2, after3, after4, after5, after6, after7;
  }

  private static final AtomicLongFieldUpdater<Counter> LAST =
      AtomicLongFieldUpdater.newUpdater(Counter.class, "last");

  private final Counter counter = new Counter();
  private final Ledger ledger = new Ledger(this);
  private volatile @Nullable Journal journal;

  private volatile @Nullable TotalsSource totals;

  private volatile boolean late;

  private SequencedLedger() {}

  /** Says that the program had been running, and allocating unseen, before this ledger began. */
  public void markLate() {
    late = true;
  }

  public boolean isLate() {
    return late;
  }

  public Ledger ledger() {
    return ledger;
  }

  /** Called once, when the recorder starts. */
  public void attach(Journal attached) {
    counter.last = attached.origin();
    journal = attached;
  }

  /** Called at most once, before the library connects to JFR. */
  public void attach(TotalsSource source) {
    totals = source;
  }

  public @Nullable TotalsSource totals() {
    return totals;
  }

  public boolean hasJournal() {
    return journal != null;
  }

  /** Only for one who holds a number, since no number is given without a journal. */
  public Journal journal() {
    return Objects.requireNonNull(journal);
  }

  public boolean wants(Kind kind) {
    Journal current = journal;
    return current != null && current.wants(kind);
  }

  /** The span for a block that is about to begin, if its end is wanted. */
  public Journal.@Nullable Span openSpan(PathNode path, Stripe stripe) {
    return wants(Kind.SCOPE_END) ? journal().openSpan(path, stripe.roughCalls()) : null;
  }

  @Override
  public long take(Kind kind) {
    return wants(kind) ? take() : UNRECORDED;
  }

  @Override
  public long take() {
    return LAST.incrementAndGet(counter);
  }

  @Override
  public void announce(Named named) {
    Journal current = journal;
    if (current != null) {
      current.name(named);
    }
  }
}
