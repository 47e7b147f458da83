package io.memtrace;

import io.memtrace.internal.bridge.Misuse;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/**
 * Opens scopes, and reports allocations and copies to the block that is current on the calling
 * thread.
 *
 * <pre>{@code
 * try (Scope load = Memtrace.scope("load")) {
 *   ByteBuffer table = ByteBuffer.allocateDirect(bytes);
 *   Allocation token = Memtrace.allocated(Space.HOST, bytes);
 *   ...
 *   token.release();
 * }
 * }</pre>
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class Memtrace {
  // With a full heap or stack, each method counts its report as lost and goes on. Its handler can
  // then neither call nor load a class, so what the handlers use is loaded here.
  static {
    try {
      Object[] unused = {Losses.count, Scope.NONE, Scope.Entry.NONE, Allocation.NONE};
    } catch (VirtualMachineError noRoom) {
      // Thrown from here, it would make this class unusable for good.
    }
  }

  private Memtrace() {}

  /**
   * Begins a block and makes it current on this thread until it is closed.
   *
   * @param label what the work is, not which request it serves; cut at 256 characters
   * @return the scope, to be closed on this thread
   */
  public static Scope scope(String label) {
    try {
      return new Scope(Tracker.scope(label));
    } catch (Throwable noRoom) {
      Losses.count++;
      return Scope.NONE;
    }
  }

  /**
   * Begins a block for asynchronous work. It is open, but current only inside {@link Scope#enter}
   * and {@link Scope#wrap}.
   *
   * @param label what the work is, not which request it serves; cut at 256 characters
   * @return the scope, which any thread may close
   */
  public static Scope begin(String label) {
    try {
      return new Scope(Tracker.begin(label));
    } catch (Throwable noRoom) {
      Losses.count++;
      return Scope.NONE;
    }
  }

  /**
   * Reads who holds what right now. It needs no recording, and changes none. Other threads go on
   * meanwhile. Unlike a report, it can throw if the heap or the stack is full.
   *
   * @return the ledger's live bytes, by space, path and site
   */
  public static Snapshot snapshot() {
    return new Snapshot(Tracker.isEnabled() ? LedgerSnapshot.take() : null);
  }

  /**
   * Reports an allocation that succeeded.
   *
   * @param space where the memory lies
   * @param bytes its size; an allocation of zero bytes counts
   * @return the token with which to report the free
   */
  public static Allocation allocated(Space space, long bytes) {
    try {
      boolean valid = Misuse.given(space, "space") && Misuse.isSize(bytes);
      return new Allocation(valid ? Tracker.allocated(space.key(), bytes) : null);
    } catch (Throwable noRoom) {
      Losses.count++;
      return Allocation.NONE;
    }
  }

  /**
   * Reports an allocation that failed. It changes no total; reports show who held the space.
   *
   * @param space where the memory was wanted
   * @param bytes the size that was asked for
   */
  public static void allocationFailed(Space space, long bytes) {
    try {
      if (Misuse.given(space, "space") && Misuse.isSize(bytes)) {
        Tracker.allocationFailed(space.key(), bytes);
      }
    } catch (Throwable noRoom) {
      Losses.count++;
    }
  }

  /**
   * Reports an allocation by its address, for an allocator that cannot keep a token. If the address
   * is still live, its earlier allocation is released first.
   *
   * @param space where the memory lies
   * @param address its address; 0 is ignored
   * @param bytes its size
   */
  public static void allocatedAt(Space space, long address, long bytes) {
    try {
      if (Misuse.given(space, "space") && Misuse.isSize(bytes)) {
        Tracker.allocatedAt(space.key(), address, bytes);
      }
    } catch (Throwable noRoom) {
      Losses.count++;
    }
  }

  /**
   * Reports the free of what {@link #allocatedAt} reported. Call it before the real free, since
   * another thread may get the address straight after. Where a free can fail, keep a token instead.
   *
   * @param space where the memory lies
   * @param address its address; an unknown one is ignored
   */
  public static void freedAt(Space space, long address) {
    try {
      if (Misuse.given(space, "space")) {
        Tracker.freedAt(space.key(), address);
      }
    } catch (Throwable noRoom) {
      Losses.count++;
    }
  }

  /**
   * Reports a copy that succeeded.
   *
   * @param direction from where to where
   * @param bytes its size; a copy of zero bytes does not count
   */
  public static void copied(Direction direction, long bytes) {
    try {
      if (Misuse.given(direction, "direction") && Misuse.isSize(bytes)) {
        Tracker.copied(direction.code(), bytes);
      }
    } catch (Throwable noRoom) {
      Losses.count++;
    }
  }

  /**
   * Ties a task to the block and the observation that are current now.
   *
   * @param task the task
   * @return a task that works inside them, wherever and whenever it runs
   */
  public static Runnable wrap(Runnable task) {
    try {
      return Misuse.given(task, "task") ? new WrappedRunnable(Tracker.capture(), task) : task;
    } catch (Throwable noRoom) {
      Losses.count++;
      return task;
    }
  }

  /**
   * Wraps each task as it is submitted.
   *
   * @param executor runs the tasks
   * @return an executor whose tasks work inside their submitter's block and observation
   */
  public static Executor wrap(Executor executor) {
    try {
      return Misuse.given(executor, "executor") ? task -> executor.execute(wrap(task)) : executor;
    } catch (Throwable noRoom) {
      Losses.count++;
      return executor;
    }
  }

  /**
   * Wraps each task as it is submitted.
   *
   * @param service runs the tasks, and is shut down with the result
   * @return a service whose tasks work inside their submitter's block and observation
   */
  public static ExecutorService wrap(ExecutorService service) {
    try {
      return Misuse.given(service, "executor") ? new WrappedExecutorService(service) : service;
    } catch (Throwable noRoom) {
      Losses.count++;
      return service;
    }
  }

  /**
   * Like {@link #wrap(Runnable)}. An overload would make lambdas ambiguous.
   *
   * @param <T> the task's result
   * @param task the task
   * @return a task that works inside the block and the observation that are current now
   */
  public static <T> Callable<T> wrapCallable(Callable<T> task) {
    try {
      return Misuse.given(task, "task") ? new WrappedCallable<>(Tracker.capture(), task) : task;
    } catch (Throwable noRoom) {
      Losses.count++;
      return task;
    }
  }
}
