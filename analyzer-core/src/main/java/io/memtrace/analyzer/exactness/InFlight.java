package io.memtrace.analyzer.exactness;

import com.carrotsearch.hppc.LongHashSet;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;

/**
 * The events that paused threads were still writing when the recording was dumped. They count as
 * not having happened yet, although the balances that follow include them.
 */
final class InFlight {
  private final LongHashSet numbers = new LongHashSet();
  private long count;
  private long beforeNextEvent;
  private long unspent;

  /** That many numbers before the next event are in flight. */
  void add(long events) {
    count += events;
    unspent += events;
    beforeNextEvent += events;
  }

  boolean any() {
    return count > 0;
  }

  /** Whether this event frees or ends one of them, which then was lost and not in flight. */
  boolean isRefutedBy(Event event) {
    for (; beforeNextEvent > 0; beforeNextEvent--) {
      numbers.add(event.number() - beforeNextEvent);
    }
    return switch (event.kind()) {
      case FREE -> numbers.contains(event.get(Field.ALLOCATION));
      case SCOPE_END -> numbers.contains(event.block());
      default -> false;
    };
  }

  /** Each of them can explain one difference in each checkpoint. */
  void checkpointBegan() {
    unspent = count;
  }

  /** Whether they can explain that a balance differs from the replay by this many events. */
  boolean explain(long events) {
    if (!any() || events > unspent) {
      return false;
    }
    unspent -= events;
    return true;
  }
}
