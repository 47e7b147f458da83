package io.memtrace.agent.testing;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.library.LibraryRewrite;
import io.memtrace.agent.walks.NativeStacks;
import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.ledger.SpaceSlot;
import io.memtrace.internal.ledger.SpaceState;
import io.memtrace.internal.sites.Sites;
import io.memtrace.internal.snapshot.LedgerSnapshot;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Gets the agent ready for tests, and says what it cannot see. */
public final class TestSupport {
  private static volatile @Nullable Instrumentation instrumentation;
  private static boolean installed;

  private TestSupport() {}

  /** Called once the agent has started. */
  public static void offer(Instrumentation started) {
    instrumentation = started;
  }

  /** Adds the hooks for tests, and ends sampling. Returns false if the agent has not started. */
  public static synchronized boolean install() {
    Instrumentation started = instrumentation;
    if (started == null || LateStart.isUnderWay()) {
      return false;
    }
    if (!installed) {
      HookThreadState thread = HookThreadState.beginToolWork();
      try {
        Preload.classes(
            TestSupport.class,
            TestSupport.class.getPackageName(),
            "TestHooks TestPath TestPaths TestRun");
        Preload.classes(Object.class, "java.util.zip", "Deflater Inflater");
        TestTransformer.install(started);
        Sites.endSampling();
        NativeStacks.endSampling();
      } finally {
        thread.endToolWork();
      }
      installed = true;
    }
    return true;
  }

  public static boolean takesSites() {
    return Sites.mode() != Sites.Mode.OFF;
  }

  /** Whether the copy of the library that has this class reports to the agent's ledger. */
  public static boolean sharesLedger(Class<?> api) {
    return LibraryRewrite.hasJoined(api.getClassLoader());
  }

  /** Why a space that is the agent's to report may lack some calls; null if it has them all. */
  public static @Nullable String whyUnseen(String space) {
    if (!LedgerSnapshot.isHooked(space)) {
      return "an option of the agent has turned it off";
    }
    SpaceState state = stateOf(space);
    if (state == null || state.faults() == 0) {
      return null;
    }
    if (!state.isTracked()) {
      return "it cannot be tracked in this JVM, and the agent has said why on standard error";
    }
    return "some of its calls go unseen (faults " + state.faults() + " in docs/events.md)";
  }

  private static @Nullable SpaceState stateOf(String name) {
    for (SpaceSlot space : SHARED.ledger().spaces()) {
      if (space.label().equals(name)) {
        return space.state();
      }
    }
    return null;
  }
}
