package io.memtrace.agent.scopes;

import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.rewrite.LibraryNames;
import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import io.memtrace.internal.context.Frame;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Makes a scope of each method that a pattern matches. */
public final class ScopeRewrite implements Rewrite {
  private final ClassLoader platform = ClassLoader.getPlatformClassLoader();
  private final List<ScopePattern> patterns = new CopyOnWriteArrayList<>();
  private final Set<ScopePattern> metClass = ConcurrentHashMap.newKeySet();
  private final Set<ScopePattern> metMethod = ConcurrentHashMap.newKeySet();

  /** Adds a pattern, for the classes that load from now on. */
  public void add(ScopePattern pattern) {
    if (patterns.isEmpty()) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::reportUnmatched, "memtrace patterns"));
    }
    for (ScopePattern known : patterns) {
      if (known.toString().equals(pattern.toString())) {
        return;
      }
    }
    patterns.add(pattern);
  }

  /** For a user who has just given the patterns, and will not see the JVM's exit. */
  public void reportUnmatchedSoFar() {
    for (ScopePattern pattern : patterns) {
      if (!metMethod.contains(pattern)) {
        Notices.once(
            "the scope pattern '" + pattern + "' matches no method of the classes loaded so far");
      }
    }
  }

  @Override
  public List<Class<?>> hooks() {
    return List.of(ScopeHooks.class, Frame.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    if (loader == null || loader == platform || patterns.isEmpty()) {
      return false;
    }
    // The JDK defines its reflection accessors and proxies in other loaders.
    if (name.startsWith("jdk/") || LibraryNames.isOwn(name)) {
      return false;
    }
    for (ScopePattern pattern : patterns) {
      if (pattern.matchesClass(name)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    List<ScopePattern> matching = patterns.stream().filter(p -> p.matchesClass(name)).toList();
    metClass.addAll(matching);
    return new Chooser(name, matching, next);
  }

  private void reportUnmatched() {
    for (ScopePattern pattern : patterns) {
      if (!metMethod.contains(pattern)) {
        String why =
            metClass.contains(pattern)
                ? "its classes declare no such method; name the class that has the method's code"
                : "no such class was loaded; give its package too, or start with *. The JDK's own classes cannot be scopes";
        Notices.once(
            "the scope pattern '"
                + pattern
                + "' matched nothing in process "
                + ProcessHandle.current().pid()
                + ": "
                + why);
      }
    }
  }

  private final class Chooser extends MethodChooser {
    private final String type;
    private final List<ScopePattern> matching;
    private String simpleName;

    Chooser(String type, List<ScopePattern> matching, ClassVisitor next) {
      super(next);
      this.type = type;
      this.matching = matching;
      this.simpleName = type.substring(type.lastIndexOf('/') + 1);
    }

    /** An anonymous class has no name of its own, and stays {@code Outer$1}. */
    @Override
    public void visitInnerClass(
        String name, @Nullable String outer, @Nullable String innerName, int access) {
      if (name.equals(type) && innerName != null) {
        simpleName = innerName;
      }
      super.visitInnerClass(name, outer, innerName, access);
    }

    @Override
    protected MethodVisitor choose(MethodSite site, MethodVisitor next) {
      List<ScopePattern> met = matching.stream().filter(p -> p.matchesMethod(site.name())).toList();
      metMethod.addAll(met);
      return met.isEmpty() ? next : new ScopedMethod(simpleName + "." + site.name(), site, next);
    }
  }

  private static final class ScopedMethod extends MethodAdvice {
    private final String label;

    ScopedMethod(String label, MethodSite site, MethodVisitor next) {
      super(site, next);
      this.label = label;
    }

    @Override
    protected void onEntry() {
      code.aconst(label);
      call(ScopeHooks.class, "open", "(Ljava/lang/String;)Ljava/lang/Object;");
      storeState();
    }

    @Override
    protected void onReturn() {
      loadState();
      call(ScopeHooks.class, "close", "(Ljava/lang/Object;)V");
    }

    @Override
    protected void onThrow() {
      onReturn();
    }

    /** Or else all later work of the thread would count for this scope. */
    @Override
    protected void onExitFailed() {
      loadState();
      code.checkcast(Type.getType(Frame.class));
      code.iconst(1);
      code.putfield(Type.getInternalName(Frame.class), "closed", "I");
    }
  }
}
