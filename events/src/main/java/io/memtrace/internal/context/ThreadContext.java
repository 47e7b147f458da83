package io.memtrace.internal.context;

import org.jspecify.annotations.Nullable;

/** One thread's stack of frames and its stack of observations. Only that thread changes them. */
final class ThreadContext {
  private static final ThreadLocal<ThreadContext> CURRENT = new ThreadLocal<>();

  /** Entries and observations that are never closed must not grow without bound. */
  private static final int MOST_UNCLOSED = 1 << 16;

  private static final int PUSHES_PER_TOP = 1024;

  /** Under G1, storing a new object in an old one costs a memory fence. So this is kept young. */
  private static final class Top {
    @Nullable Frame frame;
  }

  private final Thread thread = Thread.currentThread();
  private Top top = new Top();
  private int pushes;
  private @Nullable ObservationFrame observation;
  private int stays;

  static ThreadContext current() {
    ThreadContext strand = CURRENT.get();
    if (strand == null) {
      strand = new ThreadContext();
      CURRENT.set(strand);
    }
    return strand;
  }

  boolean isCurrent() {
    return thread == Thread.currentThread();
  }

  /** The current block. It may have ended, if the thread only stays in it. */
  @Nullable Block block() {
    Frame frame = top.frame;
    while (frame != null && frame.isClosed()) {
      frame = pop(frame);
    }
    return frame == null ? null : frame.block();
  }

  /** Where the thread's reports are counted, if anywhere. */
  @Nullable TrafficCounters counters() {
    ObservationFrame innermost = innermostWatch();
    return innermost == null ? null : innermost.counters();
  }

  void push(Frame frame) {
    frame.below = top.frame;
    if (++pushes % PUSHES_PER_TOP == 0) {
      top = new Top();
    }
    top.frame = frame;
  }

  Frame enter(@Nullable Block block) {
    if (stays >= MOST_UNCLOSED) {
      Misuse.log("a thread has too many entries that were never closed");
      return BorrowedFrame.NOTHING;
    }
    return pushStay(block);
  }

  ObservationFrame observe(@Nullable TrafficCounters counters) {
    ObservationFrame outer = innermostWatch();
    boolean runaway = outer != null && outer.depth() >= MOST_UNCLOSED;
    observation = new ObservationFrame(counters, runaway ? null : outer);
    return observation;
  }

  /** Takes a frame off the stack, and ends the blocks that were left open directly inside it. */
  void remove(Frame frame) {
    if (top.frame == frame) {
      pop(frame);
      return;
    }
    Frame keptAbove = null;
    Frame at = top.frame;
    for (; at != null && at != frame; at = at.below) {
      if (at instanceof EnteredFrame) {
        keptAbove = at;
      }
    }
    if (at == null) {
      return;
    }
    Frame above = top.frame;
    top.frame = keptAbove == null ? top.frame : keptAbove.below;
    unwindThrough(frame);
    if (keptAbove != null) {
      keptAbove.below = top.frame;
      top.frame = above;
    }
  }

  /** Starts a wrapped task, which the thread's own observations do not cover. */
  CapturedContext.Visit visit(@Nullable Block block, @Nullable TrafficCounters counters) {
    CapturedContext.Visit visit = new CapturedContext.Visit(this, pushStay(block), observation);
    observation = counters == null ? null : new ObservationFrame(counters, null);
    return visit;
  }

  void leave(EnteredFrame stay, @Nullable ObservationFrame earlier) {
    unwindThrough(stay);
    observation = earlier;
  }

  private @Nullable ObservationFrame innermostWatch() {
    while (observation != null && observation.isClosed()) {
      observation = observation.outer();
    }
    return observation;
  }

  private EnteredFrame pushStay(@Nullable Block block) {
    EnteredFrame stay = new EnteredFrame(this, block);
    stays++;
    push(stay);
    return stay;
  }

  private void unwindThrough(Frame last) {
    for (Frame frame = top.frame; frame != null; frame = top.frame) {
      pop(frame);
      if (frame == last) {
        return;
      }
      if (frame instanceof Block leftOpen) {
        leftOpen.end(true);
      }
    }
  }

  private @Nullable Frame pop(Frame frame) {
    top.frame = frame.below;
    frame.below = null;
    if (frame instanceof EnteredFrame) {
      stays--;
    }
    return top.frame;
  }
}
