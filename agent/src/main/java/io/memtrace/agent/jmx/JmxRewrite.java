package io.memtrace.agent.jmx;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/** Makes the JDK tell {@link JmxHooks} when it hands out the platform's server. */
public final class JmxRewrite implements Rewrite {
  @Override
  public List<Class<?>> hooks() {
    return List.of(JmxHooks.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return name.equals("java/lang/management/ManagementFactory");
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return new MethodChooser(next) {
      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        return site.matches("getPlatformMBeanServer(") ? new Told(site, method) : method;
      }
    };
  }

  private static final class Told extends MethodAdvice {
    Told(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    protected void onReturn() {
      call(JmxHooks.class, "serverReady", "()V");
    }
  }
}
