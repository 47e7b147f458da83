package io.memtrace.agent.testing;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.ThreadContext;
import io.memtrace.internal.guard.AddressTable;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * Follows a test into the threads that it starts, and keeps the collector from hiding its leaks.
 */
public final class TestHooks {
  /** The paths of the threads that are starting, by their ids. */
  private static final AddressTable<TestPath> STARTING = new AddressTable<>();

  private TestHooks() {}

  /** The JDK's own threads, such as the carriers of virtual threads, work for the whole JVM. */
  public static void starting(Thread thread) {
    TestRun test = currentTest();
    if (test != null
        && !thread.getClass().getName().startsWith("jdk.internal.")
        && !thread.isAlive()
        && STARTING.get(thread.getId()) == null) {
      TestPath path = test.adopt(thread);
      if (path != null) {
        STARTING.put(thread.getId(), path);
      }
    }
  }

  /** The thread stays on its path for life: no other can tell the C library of a change. */
  public static void running() {
    TestPath path = STARTING.remove(Thread.currentThread().getId());
    if (path != null) {
      Tracker.enter(path.block);
    }
  }

  /** Any collection, also another test's, would otherwise end one that the test has dropped. */
  public static void leftToCleaner(@Nullable Object owner) {
    TestRun test = owner instanceof Deflater || owner instanceof Inflater ? currentTest() : null;
    if (test != null && owner != null) {
      test.keep(owner);
    }
  }

  private static @Nullable TestRun currentTest() {
    ThreadContext thread = ThreadContext.current();
    TestPath path =
        thread.busy || !HookThreadState.current().worksForProgram()
            ? null
            : TestPaths.around(thread.path());
    return path == null ? null : path.test;
  }
}
