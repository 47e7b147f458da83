package io.memtrace.agent.rewrite;

import io.memtrace.agent.rewrite.HostCall.Role;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/** Finds the methods through which host memory is allocated and freed. */
public final class HostRewrite implements Rewrite {
  /** Each class's methods, by their name and the start of their descriptor. */
  private static final Map<String, Map<String, Role>> JDK =
      Map.of(
          "jdk/internal/misc/Unsafe",
          Map.of(
              "allocateMemory(J)J",
              Role.ALLOCATE,
              "reallocateMemory(JJ)J",
              Role.REALLOCATE,
              "freeMemory(J)V",
              Role.FREE),
          "java/nio/ByteBuffer",
          Map.of("allocateDirect(I)", Role.REQUEST_BUFFER),
          "jdk/internal/foreign/SegmentFactories",
          Map.of(
              "allocateSegment(JJ",
              Role.REQUEST_SEGMENT,
              "allocateNativeSegment(JJ",
              Role.REQUEST_SEGMENT,
              "allocateNativeInternal(JJ",
              Role.REQUEST_SEGMENT));

  /** Where segments were allocated up to JDK 21. */
  private static final String OLD_SEGMENTS = "jdk/internal/foreign/NativeMemorySegmentImpl";

  /** Only the end of the name, since many libraries carry a relocated Netty. */
  private static final String NETTY = "/util/internal/CleanerJava24Linker";

  private final boolean oldSegments = Runtime.version().feature() <= 21;

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return methodsOf(name) != null;
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    Map<String, Role> methods = methodsOf(name);
    return methods == null ? next : new Chooser(methods, next);
  }

  private @Nullable Map<String, Role> methodsOf(String name) {
    if (name.endsWith(NETTY)) {
      return Map.of("malloc(I)J", Role.ALLOCATE, "free(J)V", Role.FREE);
    }
    if (oldSegments && name.equals(OLD_SEGMENTS)) {
      return Map.of("makeNativeSegment(JJ", Role.REQUEST_SEGMENT);
    }
    return JDK.get(name);
  }

  private static final class Chooser extends MethodChooser {
    private final Map<String, Role> methods;
    private final Set<Role> missing;

    Chooser(Map<String, Role> methods, ClassVisitor next) {
      super(next);
      this.methods = methods;
      this.missing = EnumSet.copyOf(methods.values());
    }

    @Override
    MethodVisitor choose(MethodSite site, MethodVisitor next) {
      String signature = site.name().concat(site.descriptor());
      for (Map.Entry<String, Role> method : methods.entrySet()) {
        if (signature.startsWith(method.getKey())) {
          missing.remove(method.getValue());
          return HostCall.rewrite(method.getValue(), site, next);
        }
      }
      return next;
    }

    /** Half a set of hooks would show false leaks, so the class is then given up. */
    @Override
    public void visitEnd() {
      if (!missing.isEmpty()) {
        throw new IllegalStateException("this agent does not know that version of the class");
      }
      super.visitEnd();
    }
  }
}
