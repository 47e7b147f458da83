package io.memtrace.agent.rewrite;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.hook.Notices;
import io.memtrace.internal.guard.Losses;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;

/** Applies the rewrites to each class that they concern. One that fails is left as it was. */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class Transformer implements ClassFileTransformer {
  private static final Module AGENT = Transformer.class.getModule();

  private final Rewrite[] rewrites;
  private @Nullable Instrumentation installedIn;

  public Transformer(List<Rewrite> rewrites) {
    this.rewrites = rewrites.toArray(new Rewrite[0]);
  }

  /** Rewrites the classes that are loaded already, and all that load from now on. */
  public void install(Instrumentation instrumentation) {
    installedIn = instrumentation;
    showAgentTo(Object.class.getModule());
    for (Rewrite rewrite : rewrites) {
      Visibility.sees(null, rewrite.hooks());
    }
    // This pass also loads what concerns() needs, which it cannot do while it is asked about that.
    List<Class<?>> loaded = loadedOf(instrumentation, rewrites);
    instrumentation.addTransformer(this, true);
    retransform(instrumentation, loaded);
    if (LateStart.isLate()) {
      // Other threads were loading classes meanwhile, some too early for this transformer.
      List<Class<?>> since = loadedOf(instrumentation, rewrites);
      since.removeAll(new HashSet<>(loaded));
      retransform(instrumentation, since);
    }
  }

  /** Rewrites again the loaded classes of one of the rewrites, which has more to do in them now. */
  public void renew(Instrumentation instrumentation, Rewrite rewrite) {
    retransform(instrumentation, loadedOf(instrumentation, rewrite));
  }

  private static List<Class<?>> loadedOf(Instrumentation instrumentation, Rewrite... rewrites) {
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (concerns(rewrites, type.getClassLoader(), type.getName().replace('.', '/'))
          && instrumentation.isModifiableClass(type)) {
        loaded.add(type);
      }
    }
    return loaded;
  }

  /** The JVM takes all of a batch or none, so after a refusal each class is tried alone. */
  private void retransform(Instrumentation instrumentation, List<Class<?>> types) {
    boolean accepted = true;
    try {
      instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refused) {
      if (types.size() != 1) {
        for (Class<?> type : types) {
          retransform(instrumentation, List.of(type));
        }
        return;
      }
      accepted = false;
      leftAlone(types.get(0).getName(), refused);
    }
    for (Class<?> type : types) {
      String name = type.getName().replace('.', '/');
      for (Rewrite rewrite : rewrites) {
        if (rewrite.concerns(type.getClassLoader(), name)) {
          rewrite.retransformed(type, name, accepted, instrumentation);
        }
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (name == null || !concerns(rewrites, loader, name)) {
      return null;
    }
    HookThreadState thread = HookThreadState.beginToolWork();
    try {
      return rewrite(loader, name, redefined, bytes);
    } catch (RuntimeException | LinkageError fault) {
      leftAlone(name, fault);
      return null;
    } catch (VirtualMachineError noRoom) {
      // The class loads as it is, and its calls go unreported.
      Losses.count++;
      return null;
    } finally {
      // What was freed meanwhile is released as the thread leaves the transformers.
      thread.toolWork--;
    }
  }

  /** The JVM lets a changed class's module read the agent, but too late for an added superclass. */
  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    byte[] changed = transform(loader, name, redefined, domain, bytes);
    if (changed != null) {
      showAgentTo(module);
    }
    return changed;
  }

  private void showAgentTo(Module module) {
    if (installedIn != null && !module.canRead(AGENT)) {
      installedIn.redefineModule(module, Set.of(AGENT), Map.of(), Map.of(), Set.of(), Map.of());
    }
  }

  private static boolean concerns(Rewrite[] rewrites, @Nullable ClassLoader loader, String name) {
    for (Rewrite rewrite : rewrites) {
      if (rewrite.concerns(loader, name)) {
        return true;
      }
    }
    return false;
  }

  private byte @Nullable [] rewrite(
      @Nullable ClassLoader loader, String name, @Nullable Class<?> redefined, byte[] bytes) {
    List<Class<?>> used = new ArrayList<>(List.of(Losses.class));
    for (Rewrite rewrite : rewrites) {
      if (rewrite.concerns(loader, name)) {
        used.addAll(rewrite.hooks());
      }
    }
    if (!Visibility.sees(loader, used)) {
      for (Rewrite rewrite : rewrites) {
        rewrite.hidden(loader, name);
      }
      return null;
    }
    ClassReader reader = new ClassReader(bytes);
    // Computing frames would load classes, so each rewrite writes its own.
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    ClassVisitor chain = writer;
    for (Rewrite rewrite : rewrites) {
      if (rewrite.concerns(loader, name)) {
        chain =
            redefined == null
                ? rewrite.visitor(loader, name, chain)
                : rewrite.visitorOfLoaded(redefined, name, chain);
      }
    }
    if (chain == writer) {
      return null;
    }
    reader.accept(chain, ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  private static void leftAlone(String name, Throwable cause) {
    Notices.once("left " + name.replace('/', '.') + " as it is, so it is not traced: " + cause);
  }
}
