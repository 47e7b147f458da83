package io.memtrace.agent.cuda;

import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.library.LibraryRewrite;
import io.memtrace.agent.rewrite.LibraryNames;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Makes JCuda's memory calls report through {@code cuda-probe}'s accounting, and a program's own
 * wrappers mere forwarders. So a call counts once, and either way frees what the other allocated.
 */
public final class CudaRewrite implements Rewrite {
  private static final String RUNTIME = "jcuda/runtime/JCuda";
  private static final String DRIVER = "jcuda/driver/JCudaDriver";

  /** The accounting's class for each API. Its public methods are the calls to trace. */
  private static final Map<String, String> CALLS =
      Map.of(RUNTIME, "RuntimeCalls", DRIVER, "DriverCalls");

  private static final Map<String, String> WRAPPED =
      Map.of(
          LibraryNames.of("cuda/TracedRuntime"),
          RUNTIME,
          LibraryNames.of("cuda/TracedDriver"),
          DRIVER);

  private boolean tracing = true;

  /** Leaves the calls to the program. The device is still read. */
  public void turnOff() {
    tracing = false;
  }

  @Override
  public List<Class<?>> hooks() {
    return List.of(CudaHooks.class, AccountingLoader.class, JcudaProbe.class, NativeGpu.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return CALLS.containsKey(name) || WRAPPED.containsKey(name);
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    String target = WRAPPED.getOrDefault(name, name);
    if (loader != null && target.equals(name)) {
      JcudaProbe.saw(loader);
    }
    String calls = CALLS.get(target);
    // A wrapper that has counted in a ledger of its own must go on to count the frees there.
    boolean keepsCounting =
        !target.equals(name) && LateStart.isLate() && !LibraryRewrite.hasJoined(loader);
    if (!tracing || calls == null || keepsCounting) {
      return next;
    }
    Set<String> traced = signaturesOf(calls);
    return new MethodChooser(next) {
      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        if (!traced.contains(signature(site.name(), site.descriptor()))) {
          return method;
        }
        return target.equals(name)
            ? new CudaCall(calls, site, method)
            : forward(target, site, method);
      }
    };
  }

  /** Writes a new body, and returns a visitor that drops the old one. */
  private static MethodVisitor forward(String target, MethodSite site, MethodVisitor next) {
    GeneratorAdapter body =
        new GeneratorAdapter(next, site.access(), site.name(), site.descriptor());
    body.visitCode();
    body.loadArgs();
    body.visitMethodInsn(Opcodes.INVOKESTATIC, target, site.name(), site.descriptor(), false);
    body.returnValue();
    body.endMethod();
    return new MethodVisitor(Opcodes.ASM9) {};
  }

  /**
   * Reads the class file, since reflection would load JCuda's classes in the midst of loading one.
   */
  private static Set<String> signaturesOf(String calls) {
    Set<String> signatures = new HashSet<>();
    ClassVisitor lister =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String generic,
              String @Nullable [] exceptions) {
            if ((access & Opcodes.ACC_PUBLIC) != 0) {
              signatures.add(signature(name, descriptor));
            }
            return null;
          }
        };
    try {
      new ClassReader(AccountingLoader.classFile(calls)).accept(lister, ClassReader.SKIP_CODE);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return signatures;
  }

  private static String signature(String name, String descriptor) {
    return name + descriptor.substring(0, descriptor.indexOf(')'));
  }
}
