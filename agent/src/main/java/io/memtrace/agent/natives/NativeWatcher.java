package io.memtrace.agent.natives;

import io.memtrace.agent.hook.OwnThread;
import io.memtrace.agent.walks.NativeStacks;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Patches the libraries in which nobody looks a function up, such as plugins that register
 * themselves, has new stacks named, and gives back the tables' spare room. It has a thread of its
 * own, since it must wait while any library's constructor runs.
 */
final class NativeWatcher implements Runnable {
  private static final int TURNS_PER_SECOND = 10;
  private static final long TURN_NANOS = 1_000_000_000 / TURNS_PER_SECOND;

  private final @Nullable NativeStacks stacks;

  private NativeWatcher(@Nullable NativeStacks stacks) {
    this.stacks = stacks;
  }

  static void start(@Nullable NativeStacks stacks) {
    // With a full heap, the thread could not load or look up these itself.
    NativeTracker.patchNewLibraries();
    NativeTracker.trim();
    LockSupport.parkNanos(0);
    OwnThread.create("memtrace native", new NativeWatcher(stacks)).start();
  }

  /**
   * It parks, which needs no heap. It must not sleep in C: an exiting JVM waits 300 ms for a thread
   * that is in native code.
   */
  @Override
  public void run() {
    while (true) {
      for (int turn = 0; turn < TURNS_PER_SECOND; turn++) {
        Thread.interrupted();
        LockSupport.parkNanos(TURN_NANOS);
        NativeTracker.patchNewLibraries();
        if (stacks != null) {
          stacks.catchUp(TURN_NANOS);
        }
      }
      NativeTracker.trim();
    }
  }
}
