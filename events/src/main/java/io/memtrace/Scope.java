package io.memtrace;

import io.memtrace.internal.context.CapturedContext;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.context.Misuse;
import io.memtrace.internal.context.Tracker;
import java.util.concurrent.Executor;

/** One open block, from {@link Memtrace#scope} or {@link Memtrace#begin}. */
public final class Scope implements AutoCloseable {
  private final Frame frame;

  Scope(Frame frame) {
    this.frame = frame;
  }

  /**
   * Makes this block current on the calling thread. Any thread may enter, any number of times.
   *
   * @return the entry, to be closed on this thread
   */
  public Entry enter() {
    return new Entry(Tracker.enter(frame));
  }

  /**
   * Runs every task inside this block, whoever submits it, as a {@code CompletableFuture} chain
   * needs. The tasks are covered by the observation that is current now, or else by their
   * submitter's.
   *
   * @param executor runs the tasks
   * @return an executor tied to this block
   */
  public Executor wrap(Executor executor) {
    if (!Misuse.given(executor, "executor")) {
      return executor;
    }
    CapturedContext capture = Tracker.capture(frame);
    return task ->
        executor.execute(
            Misuse.given(task, "task") ? new WrappedRunnable(capture.orObserved(), task) : task);
  }

  /**
   * Ends the block, and those that {@link Memtrace#scope} left open inside it on this thread. A
   * second call does nothing.
   */
  @Override
  public void close() {
    frame.close();
  }

  /** A thread's stay inside a block. */
  public static final class Entry implements AutoCloseable {
    private final Frame frame;

    private Entry(Frame frame) {
      this.frame = frame;
    }

    /** Leaves the block, which stays open. Call it on the thread that entered. */
    @Override
    public void close() {
      frame.close();
    }
  }
}
