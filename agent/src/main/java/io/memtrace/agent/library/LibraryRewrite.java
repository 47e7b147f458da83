package io.memtrace.agent.library;

import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.rewrite.LibraryNames;
import io.memtrace.agent.rewrite.Rewrite;
import io.memtrace.internal.bridge.Misuse;
import io.memtrace.internal.bridge.SpaceKey;
import io.memtrace.internal.bridge.Tracker;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;

/**
 * Points a program's copy of the API, and of {@code cuda-probe}, at the agent's internals, so that
 * the JVM has one ledger. The copy's own internals then never load.
 */
public final class LibraryRewrite implements Rewrite {
  /** One answer for each loader, since a copy that is only partly joined would not link. */
  private final Map<ClassLoader, Boolean> joined = Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public List<Class<?>> hooks() {
    return List.of(Tracker.class, Misuse.class, SpaceKey.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return LibraryNames.isApi(name) || LibraryNames.isCuda(name);
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return loader != null && joins(loader) ? Joining.into(next) : next;
  }

  /** Reads with no lock held, as that runs the loader's code. Racing threads get one answer. */
  private boolean joins(ClassLoader loader) {
    Boolean known = joined.get(loader);
    if (known == null) {
      String misfit = LibraryCompatibility.misfit(loader);
      if (misfit != null) {
        Notices.once(
            "a copy of the library keeps a ledger of its own, and is reported as a second process: "
                + misfit
                + "; use the same version of the library and the agent");
      }
      known = misfit == null;
      joined.put(loader, known);
    }
    return known;
  }
}
