package io.memtrace.agent.testing;

import io.memtrace.agent.rewrite.Transformer;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.ref.Cleaner;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Picks the classes for {@link TestRewrite}. A name does not tell whether a class is a thread. */
final class TestTransformer implements ClassFileTransformer {
  private final Transformer transformer = new Transformer(List.of(new TestRewrite()));

  private TestTransformer() {}

  static void install(Instrumentation instrumentation) {
    instrumentation.addTransformer(new TestTransformer(), true);
    Class<?>[] loaded = instrumentation.getAllLoadedClasses();
    try {
      instrumentation.retransformClasses(
          Arrays.stream(loaded)
              .filter(type -> concerns(type) && instrumentation.isModifiableClass(type))
              .toArray(Class<?>[]::new));
    } catch (UnmodifiableClassException refused) {
      throw new IllegalStateException(refused);
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    boolean concerned = redefined != null ? concerns(redefined) : mayBeThread(loader, bytes);
    return concerned ? transformer.transform(loader, name, redefined, domain, bytes) : null;
  }

  private static boolean concerns(Class<?> type) {
    return type == Cleaner.class || Thread.class.isAssignableFrom(type);
  }

  /**
   * Its superclass may not be loaded yet. A hook in some other class's {@code run} does nothing.
   */
  private static boolean mayBeThread(@Nullable ClassLoader loader, byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    String parent = reader.getSuperName();
    if (parent == null || loader == null || parent.startsWith("java/")) {
      return parent != null && parent.endsWith("Thread");
    }
    ClassNode type = new ClassNode();
    reader.accept(type, ClassReader.SKIP_CODE);
    for (MethodNode method : type.methods) {
      if (method.name.equals("run") && method.desc.equals("()V")) {
        return true;
      }
    }
    return false;
  }
}
