package io.memtrace.agent.pool;

import io.memtrace.agent.hook.JdkInternals;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.rewrite.Rewrite;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;

/** Hooks each copy of a library that has a pool, or leaves the whole copy alone. */
public abstract class PoolRewrite implements Rewrite {
  /** The library as one class loader has it under one root. */
  private static final class Copy extends WeakReference<ClassLoader> {
    final String root;
    volatile boolean hooked;

    Copy(ClassLoader loader, String root) {
      super(loader);
      this.root = root;
    }
  }

  private final String[] folders;
  private final List<Copy> copies = new CopyOnWriteArrayList<>();
  private volatile boolean inUse;

  /**
   * Takes what tells its classes from most others at a glance.
   *
   * @param folders parts of a name, one of which each planned class has and none of the JDK's
   */
  protected PoolRewrite(String... folders) {
    this.folders = folders;
  }

  /** It is not called in a program without such classes, which so does not pay for the plans. */
  protected abstract PoolLibrary library();

  /** The spaces take their marks at the start, while the ledger surely has room for them. */
  @Override
  public final List<Class<?>> hooks() {
    return inUse ? library().hooks : List.of(PoolSpace.class);
  }

  @Override
  public final boolean concerns(@Nullable ClassLoader loader, String name) {
    for (String folder : folders) {
      if (loader != null && name.contains(folder) && library().planFor(name) != null) {
        inUse = true;
        return true;
      }
    }
    return false;
  }

  @Override
  public final ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return visitor(loader, name, true, next);
  }

  /** A class keeps the shape that it first had, with or without the plan's. */
  @Override
  public final ClassVisitor visitorOfLoaded(Class<?> type, String name, ClassVisitor next) {
    return visitor(
        type.getClassLoader(), name, hasPlannedShape(type, library().planFor(name)), next);
  }

  @Override
  public final void retransformed(
      Class<?> type, String name, boolean accepted, Instrumentation instrumentation) {
    ClassPlan plan = library().planFor(name);
    if (plan == null || !copy(type.getClassLoader(), rootOf(name, plan)).hooked) {
      return;
    }
    try {
      if (!accepted) {
        library().space.leftAlone();
      } else if (!hasPlannedShape(type, plan)) {
        JdkInternals.open(instrumentation, type);
        EarlyClasses.add(type, plan);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError unreadable) {
      library().space.leftAlone();
    }
  }

  @Override
  public final void hidden(@Nullable ClassLoader loader, String name) {
    ClassPlan plan = concerns(loader, name) ? library().planFor(name) : null;
    if (loader != null && plan != null && library().liesAt(loader, rootOf(name, plan))) {
      library().space.leftAlone();
    }
  }

  private static boolean hasPlannedShape(Class<?> type, @Nullable ClassPlan plan) {
    return plan != null
        && (Objects.equals(type.getSuperclass(), plan.parent)
            || List.of(type.getInterfaces()).contains(Wrapper.class));
  }

  private static String rootOf(String name, ClassPlan plan) {
    return name.substring(0, name.length() - plan.name.length());
  }

  private ClassVisitor visitor(
      @Nullable ClassLoader loader, String name, boolean shaped, ClassVisitor next) {
    ClassPlan plan = library().planFor(name);
    if (loader == null || plan == null) {
      return next;
    }
    Copy copy = copy(loader, rootOf(name, plan));
    if (!copy.hooked) {
      return next;
    }
    return new Members(
        new PlannedHooks(plan, copy.root, shaped ? new PlannedShape(plan, next) : next)) {
      /** A loader need not offer its class files, or may define others than those. */
      @Override
      public void visitEnd() {
        String missing = plan.missing(found, copy.root);
        if (missing != null) {
          copy.hooked = false;
          library().space.leftAlone();
          throw new IllegalStateException("this agent does not know a version without " + missing);
        }
        super.visitEnd();
      }
    };
  }

  /** It holds no lock while the loader runs. Threads that race come to the same answer. */
  @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The list is copied on each write.
  private Copy copy(ClassLoader loader, String root) {
    for (Copy known : copies) {
      if (known.refersTo(null)) {
        copies.remove(known);
      } else if (known.refersTo(loader) && known.root.equals(root)) {
        return known;
      }
    }
    Copy copy = new Copy(loader, root);
    copy.hooked = library().liesAt(loader, root) && accepts(loader, root);
    copies.add(copy);
    return copy;
  }

  private boolean accepts(ClassLoader loader, String root) {
    PoolLibrary library = library();
    String misfit = library.misfit(loader, root);
    if (misfit == null) {
      return true;
    }
    library.space.leftAlone();
    Notices.once(
        "left the "
            + library.name
            + " in "
            + root.substring(0, root.length() - 1).replace('/', '.')
            + " as it is, so its single buffers are not tracked: "
            + "this agent does not know that version ("
            + misfit
            + ")");
    return false;
  }
}
