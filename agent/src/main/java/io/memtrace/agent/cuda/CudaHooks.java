package io.memtrace.agent.cuda;

import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.hook.Notices;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.guard.Preload;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Objects;

/**
 * Links the {@code invokedynamic} instructions in JCuda's rewritten methods to the accounting. One
 * that does not fit does nothing, and one that has no room to link tries again at the next call.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class CudaHooks {
  private CudaHooks() {}

  /** The start of a call: the method of {@code calls} that has its name and its parameters. */
  public static CallSite begin(
      MethodHandles.Lookup site, String name, MethodType type, String calls) {
    Preload.requireRoom();
    try {
      ClassLoader jcuda = site.lookupClass().getClassLoader();
      Method describe = AccountingLoader.load(jcuda, calls).getMethod(name, type.parameterArray());
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle begin = lookup.unreflect(describe.getReturnType().getMethod("begin"));
      MethodHandle begun =
          MethodHandles.filterReturnValue(lookup.unreflect(describe), begin).asType(type);
      if (LateStart.isUnderWay()) {
        MethodHandle tooEarly =
            lookup.findStatic(LateStart.class, "isUnderWay", MethodType.methodType(boolean.class));
        begun = MethodHandles.guardWithTest(tooEarly, MethodHandles.empty(type), begun);
      }
      return new ConstantCallSite(begun);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError fault) {
      return untraced(type, fault);
    }
  }

  /**
   * The end of a call: the method of that name, on what {@link #begin} gave, unless that is null.
   */
  public static CallSite end(MethodHandles.Lookup site, String name, MethodType type) {
    Preload.requireRoom();
    try {
      Class<?> call = AccountingLoader.load(site.lookupClass().getClassLoader(), "Call");
      MethodHandle end =
          MethodHandles.lookup().unreflect(call.getMethod(name, type.parameterType(1)));
      MethodHandle begun =
          MethodHandles.lookup()
              .findStatic(
                  Objects.class, "nonNull", MethodType.methodType(boolean.class, Object.class));
      return new ConstantCallSite(
          MethodHandles.guardWithTest(begun, end.asType(type), MethodHandles.empty(type)));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError fault) {
      return untraced(type, fault);
    }
  }

  private static CallSite untraced(MethodType type, Throwable cause) {
    Losses.count++;
    Notices.once(
        "JCuda's calls are not traced, since the agent does not fit this version of it: " + cause);
    return new ConstantCallSite(MethodHandles.empty(type));
  }
}
