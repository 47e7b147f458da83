package io.memtrace.internal.jfr;

import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.StackMargin;
import io.memtrace.internal.journal.Journal;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.Limit;
import io.memtrace.internal.ledger.Named;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.Row;
import io.memtrace.internal.ledger.SpaceSlot;
import io.memtrace.internal.sites.SiteAccount;
import io.memtrace.internal.sites.Stack;
import io.memtrace.internal.sites.StackFrame;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.EventType;
import org.jspecify.annotations.Nullable;

/** Writes each change as a JFR event. */
final class JfrJournal implements Journal {
  private static final EventType SCOPE_BEGIN = EventType.getEventType(ScopeBeginEvent.class);
  private static final EventType SCOPE_END = EventType.getEventType(ScopeEndEvent.class);
  private static final EventType ALLOCATION = EventType.getEventType(AllocationEvent.class);
  private static final EventType ALLOCATION_FAILED =
      EventType.getEventType(AllocationFailedEvent.class);
  private static final EventType FREE = EventType.getEventType(FreeEvent.class);
  private static final EventType FREE_FAILED = EventType.getEventType(FreeFailedEvent.class);
  private static final EventType NAME = EventType.getEventType(NameEvent.class);
  private static final EventType COPY = EventType.getEventType(CopyEvent.class);
  private static final EventType CHECKPOINT = EventType.getEventType(CheckpointEvent.class);

  /** Failures can come in storms. */
  private static final long HOLDERS_PERIOD_NANOS = 100_000_000;

  private final Identity identity;
  private final BlockReadings readings;
  private final AtomicLong namesWritten = new AtomicLong();
  private volatile long holdersAllowed = System.nanoTime();

  JfrJournal(Identity identity, BlockReadings readings) {
    this.identity = identity;
    this.readings = readings;
  }

  /** Not a switch: every caller passes a constant, and the compiler folds only comparisons away. */
  @Override
  public boolean wants(Kind kind) {
    if (kind == Kind.ALLOCATION) {
      return ALLOCATION.isEnabled();
    } else if (kind == Kind.FREE) {
      return FREE.isEnabled();
    } else if (kind == Kind.SCOPE_BEGIN) {
      return SCOPE_BEGIN.isEnabled();
    } else if (kind == Kind.SCOPE_END) {
      return SCOPE_END.isEnabled();
    } else if (kind == Kind.COPY) {
      return COPY.isEnabled();
    }
    return (kind == Kind.FREE_FAILED ? FREE_FAILED : ALLOCATION_FAILED).isEnabled();
  }

  @Override
  public long origin() {
    return identity.origin();
  }

  /** Inside a transformer it waits for the next checkpoint, which lists every new name. */
  @Override
  public void name(Named named) {
    if (!NAME.isEnabled() || ThreadContext.current().transforming > 0) {
      return;
    }
    StackMargin.require();
    boolean merged = false;
    for (Limit limit : Limit.values()) {
      if (named.reached(limit)) {
        merged = true;
        name(named, limit.code());
      }
    }
    if (!merged) {
      name(named, null);
    }
  }

  private void name(Named named, @Nullable String limit) {
    NameEvent event = new NameEvent();
    event.copy = identity.copy();
    if (named instanceof PathNode path) {
      event.path = path.id();
      event.parent = path.parentId();
    } else if (named instanceof SpaceSlot space) {
      event.space = space.id();
      event.totalsOnly = space.isTotalsOnly();
    } else if (named instanceof StackFrame) {
      event.frame = named.id();
    } else if (named instanceof Stack) {
      event.stack = named.id();
    } else {
      event.library = named.id();
    }
    // JDK 17 pools a string that it sees twice, and can lose what it pooled. No two are alike.
    long serial = identity.origin() + namesWritten.incrementAndGet();
    event.text = named.label().concat(" #").concat(Long.toString(serial, Character.MAX_RADIX));
    event.limit = limit;
    event.commit();
  }

  @Override
  public Span openSpan(PathNode path, long calls) {
    return readings.open(path, calls, true);
  }

  @Override
  public Span lateSpan(PathNode path, long parent) {
    TimedSpan span = readings.open(path, 0, false);
    span.event.parent = parent;
    return span;
  }

  @Override
  public void scopeBegin(long number, PathNode path, long parent, long block) {
    ScopeBeginEvent event = new ScopeBeginEvent();
    event.number = number;
    event.path = path.id();
    event.block = block;
    event.parent = parent;
    event.commit();
  }

  @Override
  public void allocation(long number, Account owner, long block, long bytes) {
    AllocationEvent event = new AllocationEvent();
    event.number = number;
    event.path = owner.path().id();
    event.block = block;
    event.space = owner.space().id();
    event.bytes = bytes;
    event.commit();
  }

  @Override
  public void allocationFailed(long number, Account account, long block, long bytes) {
    AllocationFailedEvent event = new AllocationFailedEvent();
    event.number = number;
    event.path = account.path().id();
    event.block = block;
    event.space = account.space().id();
    event.bytes = bytes;
    event.commit();
  }

  @Override
  public void holders(SpaceSlot space, EventSequence sequence) {
    long now = System.nanoTime();
    if (now - holdersAllowed < 0 || !CHECKPOINT.isEnabled()) {
      return;
    }
    holdersAllowed = now + HOLDERS_PERIOD_NANOS;
    Balances balances = new Balances(0, sequence);
    for (Row row = space.latestRow(); row != null; row = row.earlierInSpace()) {
      if (row.hasChanged() && (space.isTotalsOnly() || row instanceof SiteAccount)) {
        balances.writeRow(row);
        row.markChanged();
      }
    }
  }

  @Override
  public void free(
      long number,
      Account freeing,
      long block,
      long bytes,
      long allocation,
      Account owner,
      long ownerBlock) {
    FreeEvent event = new FreeEvent();
    event.number = number;
    event.path = freeing.path().id();
    event.block = block;
    event.space = owner.space().id();
    event.bytes = bytes;
    event.allocation = allocation;
    event.ownerPath = owner.path().id();
    event.ownerBlock = ownerBlock;
    event.commit();
  }

  @Override
  public void freeFailed(long number, Account owner, long bytes, long allocation) {
    FreeFailedEvent event = new FreeFailedEvent();
    event.number = number;
    event.ownerPath = owner.path().id();
    event.space = owner.space().id();
    event.bytes = bytes;
    event.allocation = allocation;
    event.commit();
  }

  @Override
  public void copy(long number, PathNode path, long block, int direction, long bytes) {
    CopyEvent event = new CopyEvent();
    event.number = number;
    event.path = path.id();
    event.block = block;
    event.direction = direction;
    event.bytes = bytes;
    event.commit();
  }
}
