package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** A block and an observation, kept for a task that runs later. Either may be none. */
public final class CapturedContext {
  private final @Nullable Block block;
  private final @Nullable TrafficCounters counters;

  CapturedContext(@Nullable Block block, @Nullable TrafficCounters counters) {
    this.block = block;
    this.counters = counters;
  }

  /** This capture or, if it has no observation, one with the calling thread's. */
  public CapturedContext orObserved() {
    return counters != null ? this : new CapturedContext(block, ThreadContext.current().counters());
  }

  /** Makes both current on the calling thread. */
  public Visit visit() {
    return ThreadContext.current().visit(block, counters);
  }

  /** One run of a task. Closing it ends what the task left open, and restores the thread. */
  public static final class Visit implements AutoCloseable {
    private final ThreadContext strand;
    private final EnteredFrame stay;
    private final @Nullable ObservationFrame earlier;

    Visit(ThreadContext strand, EnteredFrame stay, @Nullable ObservationFrame earlier) {
      this.strand = strand;
      this.stay = stay;
      this.earlier = earlier;
    }

    @Override
    public void close() {
      strand.leave(stay, earlier);
    }
  }
}
