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
  private static final int SPINS_FOR_A_SYSTEM_CALL = 4096;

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

  /**
   * For a lock that is held across a system call. A virtual thread cannot give up its core, so it
   * gives up the lock instead if the holder seems to be waiting for one.
   */
  public final boolean lockUnlessStalled() {
    if (Thread.currentThread().getClass() != VIRTUAL_THREAD) {
      lock();
      return true;
    }
    while (!tryLock()) {
      for (int spins = 0; locked != 0; spins++) {
        if (spins == SPINS_FOR_A_SYSTEM_CALL) {
          return false;
        }
        Thread.onSpinWait();
      }
    }
    return true;
  }

  private boolean tryLock() {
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
