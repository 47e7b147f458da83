package io.memtrace.agent.readings;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.hook.OwnThread;
import io.memtrace.agent.mapped.Mappings;
import io.memtrace.agent.natives.NativeHooks;
import io.memtrace.internal.guard.Preload;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Takes the readings that JFR's hooks ask for, and is parked in between. */
final class ReadingThread implements Runnable {
  /** A reading, if the budget allows. */
  static final int DUE = 1;

  /** A reading even on credit, as a recording begins or ends. */
  static final int NEEDED = 2;

  /** A chunk has begun, which must tell all again. */
  static final int NEW_CHUNK = 4;

  private static final int SERVING = 8;
  private static final long LONGEST_WAIT_NANOS = 2_000_000_000;

  private final Mappings mappings;
  private final Instrumentation instrumentation;
  private final AtomicInteger requests = new AtomicInteger();
  private final Thread thread = OwnThread.create("memtrace readings", this);
  private @Nullable ProcessReader reader;

  ReadingThread(Mappings mappings, Instrumentation instrumentation) {
    this.mappings = mappings;
    this.instrumentation = instrumentation;
  }

  void start() {
    // With a full heap, the thread could not look these up itself.
    LockSupport.parkNanos(0);
    serve();
    thread.start();
  }

  void request(int what) {
    for (int old = requests.get(); !requests.compareAndSet(old, old | what); ) {
      old = requests.get();
    }
    LockSupport.unpark(thread);
  }

  /** Returns when the reading is written, or has taken too long. The caller may hold JFR's lock. */
  void requestAndWait(int what) {
    request(what);
    long start = System.nanoTime();
    while (requests.get() != 0 && System.nanoTime() - start < LONGEST_WAIT_NANOS) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  @Override
  public void run() {
    while (true) {
      Thread.interrupted();
      if (requests.get() == 0) {
        LockSupport.park();
      }
      serve();
    }
  }

  private void serve() {
    int wanted = requests.getAndSet(SERVING);
    try {
      if (wanted != 0) {
        reader().read((wanted & NEEDED) != 0, (wanted & NEW_CHUNK) != 0);
      }
    } catch (Throwable fullHeapOrRefused) {
      // A reading is simply absent, and the program's handler must not hear of it.
    }
    requests.addAndGet(-SERVING);
  }

  private ProcessReader reader() {
    if (reader == null) {
      Preload.requireRoom();
      HookThreadState.beginToolWork();
      NativeHooks.pause();
      reader = new ProcessReader(mappings, instrumentation);
    }
    return reader;
  }
}
