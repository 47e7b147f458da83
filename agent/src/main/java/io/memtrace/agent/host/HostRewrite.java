package io.memtrace.agent.host;

import io.memtrace.agent.natives.NativeHooks;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/** Hooks the methods through which a library allocates and frees host memory. */
public abstract class HostRewrite implements Rewrite {
  /** What a method does. Its size or address is its first argument. */
  public enum Role {
    ALLOCATE,
    /** The same by a foreign call of {@code malloc}, which {@code native:malloc} must leave out. */
    ALLOCATE_BY_MALLOC,
    REALLOCATE,
    FREE,
    REQUEST_BUFFER,
    REQUEST_SEGMENT
  }

  /** A class's methods, by their name and the start of their descriptor; null if it has none. */
  protected abstract @Nullable Map<String, Role> methodsOf(String name);

  @Override
  public final List<Class<?>> hooks() {
    return List.of(HostHooks.class, NativeHooks.class);
  }

  @Override
  public final boolean concerns(@Nullable ClassLoader loader, String name) {
    return methodsOf(name) != null;
  }

  @Override
  public final ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    Map<String, Role> methods = methodsOf(name);
    return methods == null ? next : new Chooser(methods, next);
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
    protected MethodVisitor choose(MethodSite site, MethodVisitor next) {
      for (Map.Entry<String, Role> method : methods.entrySet()) {
        if (site.matches(method.getKey())) {
          missing.remove(method.getValue());
          return new HostCall(method.getValue(), site, next);
        }
      }
      return next;
    }

    /** Half a set of hooks would show false leaks, so the class is then given up. */
    @Override
    public void visitEnd() {
      requireKnown(missing.isEmpty());
      super.visitEnd();
    }
  }
}
