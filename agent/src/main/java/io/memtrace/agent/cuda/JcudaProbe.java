package io.memtrace.agent.cuda;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.probe.DeviceProbe;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The agent's device probe: it reads through the C library, or else through whichever copy of JCuda
 * the program has loaded.
 */
public final class JcudaProbe implements DeviceProbe {
  private static final List<WeakReference<ClassLoader>> LOADERS = new CopyOnWriteArrayList<>();

  private static final ClassValue<DeviceProbe> INSTANCES =
      new ClassValue<>() {
        @Override
        protected DeviceProbe computeValue(Class<?> type) {
          try {
            return (DeviceProbe) type.getConstructor().newInstance();
          } catch (ReflectiveOperationException misfit) {
            throw new IllegalStateException(misfit);
          }
        }
      };

  /** For {@code ServiceLoader}. */
  public JcudaProbe() {}

  /** Notes a loader that is defining one of JCuda's two APIs. */
  static synchronized void saw(ClassLoader jcuda) {
    LOADERS.removeIf(known -> known.refersTo(null) || known.refersTo(jcuda));
    LOADERS.add(new WeakReference<>(jcuda));
  }

  @Override
  public @Nullable Usage read() {
    Usage natively = NativeGpu.usage();
    if (natively != null) {
      return natively;
    }
    for (WeakReference<ClassLoader> known : LOADERS) {
      ClassLoader jcuda = known.get();
      Usage usage = jcuda == null ? null : read(jcuda);
      if (usage != null) {
        return usage;
      }
    }
    return null;
  }

  private static @Nullable Usage read(ClassLoader jcuda) {
    HookThreadState thread = HookThreadState.beginToolWork();
    try {
      return INSTANCES.get(AccountingLoader.load(jcuda, "DriverProbe")).read();
    } catch (ClassNotFoundException closedLoader) {
      return null;
    } finally {
      // With no call, which could overflow and leave the thread unreported for good.
      thread.toolWork--;
      thread.releasePostponed();
    }
  }
}
