package io.memtrace;

import io.memtrace.internal.bridge.Misuse;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.CapturedContext;
import io.memtrace.internal.context.Frame;
import io.memtrace.internal.guard.Losses;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One open block, from {@link Memtrace#scope} or {@link Memtrace#begin}. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class Scope implements AutoCloseable {
  /** For a report that was lost. */
  static final Scope NONE = new Scope(null);

  private final @Nullable Frame frame;

  Scope(@Nullable Frame frame) {
    this.frame = frame;
  }

  /**
   * Makes this block current on the calling thread. Any thread may enter, any number of times.
   *
   * @return the entry, to be closed on this thread
   */
  public Entry enter() {
    try {
      return new Entry(Tracker.enter(frame));
    } catch (Throwable noRoom) {
      Losses.count++;
      return Entry.NONE;
    }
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
    try {
      if (!Misuse.given(executor, "executor")) {
        return executor;
      }
      CapturedContext capture = Tracker.capture(frame);
      return task -> executor.execute(inside(capture, task));
    } catch (Throwable noRoom) {
      Losses.count++;
      return executor;
    }
  }

  /**
   * Ends the block, and those that {@link Memtrace#scope} left open inside it on this thread. A
   * second call does nothing.
   */
  @Override
  public void close() {
    try {
      Tracker.close(frame);
    } catch (Throwable noRoom) {
      Losses.count++;
      if (frame != null) {
        frame.closed = 1;
      }
    }
  }

  private static Runnable inside(CapturedContext capture, Runnable task) {
    try {
      return Misuse.given(task, "task")
          ? new WrappedRunnable(Tracker.orObserved(capture), task)
          : task;
    } catch (Throwable noRoom) {
      Losses.count++;
      return task;
    }
  }

  /** A thread's stay inside a block. */
  public static final class Entry implements AutoCloseable {
    static final Entry NONE = new Entry(null);

    private final @Nullable Frame frame;

    private Entry(@Nullable Frame frame) {
      this.frame = frame;
    }

    /** Leaves the block, which stays open. Call it on the thread that entered. */
    @Override
    public void close() {
      try {
        Tracker.close(frame);
      } catch (Throwable noRoom) {
        Losses.count++;
        if (frame != null) {
          frame.closed = 1;
        }
      }
    }
  }
}
