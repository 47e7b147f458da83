package io.memtrace.internal.guard;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The only lock that a report takes. Neither waiting for it nor holding it unmounts a virtual
 * thread, whose caller may be using its carrier's buffers or CUDA context. So a holder is always
 * running, or waiting for a core. It is not reentrant, and a holder calls no foreign code.
 */
public class SpinLock {
  private static final AtomicIntegerFieldUpdater<SpinLock> LOCKED =
      AtomicIntegerFieldUpdater.newUpdater(SpinLock.class, "locked");
  private static final @Nullable Class<?> VIRTUAL_THREAD = findVirtualThread();
  private static final int SPINS = 64;

  /**
   * A holder releases the lock by clearing this. After a {@link StackOverflowError}, a call could
   * overflow again and leave it locked for ever.
   */
  public volatile int locked;

  public final void lock() {
    if (!tryLock()) {
      awaitLock();
    }
  }

  public final boolean tryLock() {
    return LOCKED.compareAndSet(this, 0, 1);
  }

  /** Cheaper than clearing {@link #locked}, which the caller must still do if this throws. */
  public final void unlock() {
    LOCKED.lazySet(this, 0);
  }

  private void awaitLock() {
    for (int tries = 0; locked != 0 || !tryLock(); tries++) {
      if (tries < SPINS || Thread.currentThread().getClass() == VIRTUAL_THREAD) {
        Thread.onSpinWait();
      } else {
        yieldCore();
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The holder may be waiting for this very core.
  private static void yieldCore() {
    Thread.yield();
  }

  private static @Nullable Class<?> findVirtualThread() {
    try {
      return Class.forName("java.lang.VirtualThread", false, null);
    } catch (ClassNotFoundException beforeJava19) {
      return null;
    }
  }
}
