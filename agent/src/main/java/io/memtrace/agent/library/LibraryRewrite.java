package io.memtrace.agent.library;

import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.rewrite.LibraryNames;
import io.memtrace.agent.rewrite.Rewrite;
import io.memtrace.internal.bridge.Misuse;
import io.memtrace.internal.bridge.SpaceKey;
import io.memtrace.internal.bridge.Tracker;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;

/**
 * Points a program's copy of the API, and of {@code cuda-probe}, at the agent's internals, so that
 * the JVM has one ledger. The copy's own internals then never load.
 */
public final class LibraryRewrite implements Rewrite {
  private final Instrumentation instrumentation;

  public LibraryRewrite(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  /** Whether a loader's copy shares the agent's ledger. It is settled with its first class. */
  public static boolean hasJoined(@Nullable ClassLoader loader) {
    return !LibraryHooks.JOINED.getOrDefault(loader, List.of()).isEmpty();
  }

  @Override
  public List<Class<?>> hooks() {
    return List.of(LibraryHooks.class, Tracker.class, Misuse.class, SpaceKey.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return LibraryNames.isApi(name) || LibraryNames.isCuda(name);
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    if (loader == null || !joins(loader)) {
      return next;
    }
    return Joining.into(LibraryNames.isApi(name) ? new ApiInitialiser(name, next) : next);
  }

  /**
   * There is one answer for each loader, since a copy that is only partly joined would not link. It
   * reads with no lock held, as that runs the loader's code.
   */
  private boolean joins(ClassLoader loader) {
    List<String> api = LibraryHooks.JOINED.get(loader);
    if (api == null) {
      List<String> found = new ArrayList<>();
      String misfit =
          LateStart.isUnderWay() || isPartlyLoaded(loader)
              ? "part of it loaded before the agent started, or with a full heap or stack"
              : LibraryCompatibility.misfit(loader, found);
      List<String> answer = misfit == null ? found : List.of();
      api = LibraryHooks.JOINED.putIfAbsent(loader, answer);
      if (api == null && misfit != null) {
        Notices.once(
            "a copy of the library keeps a ledger of its own, and is reported as a second process: "
                + misfit);
      }
      api = api == null ? answer : api;
    }
    return !api.isEmpty();
  }

  private boolean isPartlyLoaded(ClassLoader loader) {
    for (Class<?> type : instrumentation.getInitiatedClasses(loader)) {
      if (type.getClassLoader() == loader && concerns(loader, type.getName().replace('.', '/'))) {
        return true;
      }
    }
    return false;
  }
}
