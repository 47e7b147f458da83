package io.memtrace.internal.tracking;

import org.jspecify.annotations.Nullable;

/** A block and an observation, kept for a task that runs later. Either may be none. */
public final class Capture {
  private final @Nullable Block block;
  private final @Nullable Meter meter;

  Capture(@Nullable Block block, @Nullable Meter meter) {
    this.block = block;
    this.meter = meter;
  }

  /** This capture or, if it has no observation, one with the calling thread's. */
  public Capture orObserved() {
    return meter != null ? this : new Capture(block, Strand.current().meter());
  }

  /** Makes both current on the calling thread. */
  public Visit visit() {
    return Strand.current().visit(block, meter);
  }

  /** One run of a task. Closing it ends what the task left open, and restores the thread. */
  public static final class Visit implements AutoCloseable {
    private final Strand strand;
    private final Stay stay;
    private final @Nullable Watch earlier;

    Visit(Strand strand, Stay stay, @Nullable Watch earlier) {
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
