package io.memtrace.agent.pool;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The planned classes that were loaded before the agent. They have their hooks, but the JVM lets
 * them take no superclass or method. So their objects get {@link StandIns}, and a wrapper's field
 * is read from outside.
 */
public final class EarlyClasses {
  /** A class and its wrapped field, or null in place of that if it was to get a superclass. */
  private record Early(Class<?> type, @Nullable VarHandle inner) {}

  /** Each class keeps its own entry alive, so that an application can still be unloaded. */
  private static final ClassValue<AtomicReference<Early>> KEPT =
      new ClassValue<>() {
        @Override
        protected AtomicReference<Early> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private static volatile WeakReference<?>[] extended = new WeakReference<?>[0];
  private static volatile WeakReference<?>[] wrappers = new WeakReference<?>[0];

  private EarlyClasses() {}

  /** Whether an object's hooks are in place, although it lacks its plan's superclass. */
  public static boolean needsStandIn(Object object) {
    return find(extended, object) != null;
  }

  /** What an object wraps; null if it is no wrapper. */
  public static @Nullable Object innerOf(@Nullable Object object) {
    if (object instanceof Wrapper wrapper) {
      return wrapper.memtraceInner();
    }
    Early early = find(wrappers, object);
    return early == null || early.inner == null ? null : read(early.inner, object);
  }

  /** The class's package must be open to the agent. */
  static synchronized void add(Class<?> type, ClassPlan plan) throws ReflectiveOperationException {
    if (plan.parent != null) {
      extended = with(extended, new Early(type, null));
    }
    for (Field field : plan.inner == null ? new Field[0] : type.getDeclaredFields()) {
      if (field.getName().equals(plan.inner) && !field.getType().isPrimitive()) {
        VarHandle inner =
            MethodHandles.privateLookupIn(type, MethodHandles.lookup()).unreflectVarHandle(field);
        link(inner);
        wrappers = with(wrappers, new Early(type, inner));
      }
    }
  }

  private static WeakReference<?>[] with(WeakReference<?>[] list, Early early) {
    if (!KEPT.get(early.type).compareAndSet(null, early)) {
      return list;
    }
    WeakReference<?>[] longer = Arrays.copyOf(list, list.length + 1);
    longer[list.length] = new WeakReference<>(early);
    return longer;
  }

  private static @Nullable Early find(WeakReference<?>[] list, @Nullable Object object) {
    for (WeakReference<?> entry : list) {
      if (entry.get() instanceof Early early && early.type.isInstance(object)) {
        return early;
      }
    }
    return null;
  }

  /** A handle links at its first use, which a hook must not do. */
  private static void link(VarHandle inner) {
    try {
      read(inner, null);
    } catch (NullPointerException linked) {
      // There is no object to try it on.
    }
  }

  private static @Nullable Object read(VarHandle inner, @Nullable Object object) {
    return inner.get(object);
  }
}
