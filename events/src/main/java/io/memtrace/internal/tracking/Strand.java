package io.memtrace.internal.tracking;

import org.jspecify.annotations.Nullable;

/** One thread's stack of frames and its stack of observations. Only that thread changes them. */
final class Strand {
  private static final ThreadLocal<Strand> CURRENT = new ThreadLocal<>();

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
  private @Nullable Watch watch;
  private int stays;

  static Strand current() {
    Strand strand = CURRENT.get();
    if (strand == null) {
      strand = new Strand();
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
  @Nullable Meter meter() {
    Watch innermost = innermostWatch();
    return innermost == null ? null : innermost.meter();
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
      return Alias.NOTHING;
    }
    return pushStay(block);
  }

  Watch observe(@Nullable Meter meter) {
    Watch outer = innermostWatch();
    boolean runaway = outer != null && outer.depth() >= MOST_UNCLOSED;
    watch = new Watch(meter, runaway ? null : outer);
    return watch;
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
      if (at instanceof Stay) {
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
  Capture.Visit visit(@Nullable Block block, @Nullable Meter meter) {
    Capture.Visit visit = new Capture.Visit(this, pushStay(block), watch);
    watch = meter == null ? null : new Watch(meter, null);
    return visit;
  }

  void leave(Stay stay, @Nullable Watch earlier) {
    unwindThrough(stay);
    watch = earlier;
  }

  private @Nullable Watch innermostWatch() {
    while (watch != null && watch.isClosed()) {
      watch = watch.outer();
    }
    return watch;
  }

  private Stay pushStay(@Nullable Block block) {
    Stay stay = new Stay(this, block);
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
    if (frame instanceof Stay) {
      stays--;
    }
    return top.frame;
  }
}
