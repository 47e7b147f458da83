package io.memtrace.agent.testing;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/** Makes threads and the JDK's {@code Cleaner} call {@link TestHooks}. */
final class TestRewrite implements Rewrite {
  @Override
  public List<Class<?>> hooks() {
    return List.of(TestHooks.class);
  }

  /** {@link TestTransformer} has chosen. */
  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return true;
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    boolean isThread = name.equals("java/lang/Thread") || name.equals("java/lang/VirtualThread");
    boolean isCleaner = name.equals("java/lang/ref/Cleaner");
    return new MethodChooser(next) {
      /** A virtual thread does not begin in {@code run}, but passes through {@code runWith}. */
      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        boolean hooked =
            site.matches("run()V")
                || (isThread && (site.matches("start(") || site.matches("runWith(")))
                || (isCleaner && site.matches("register("));
        return hooked ? new Call(site, method) : method;
      }
    };
  }

  private static final class Call extends MethodAdvice {
    Call(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    protected void onEntry() {
      if (name.equals("start")) {
        loadThis();
        call(TestHooks.class, "starting", "(Ljava/lang/Thread;)V");
      } else if (name.equals("register")) {
        loadArgument(0);
        call(TestHooks.class, "leftToCleaner", "(Ljava/lang/Object;)V");
      } else {
        call(TestHooks.class, "running", "()V");
      }
    }
  }
}
