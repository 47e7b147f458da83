package io.memtrace.agent.threads;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import io.memtrace.internal.sites.Sites;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Makes a platform thread tell {@link ThreadHooks} of its start and its end. */
public final class ThreadRewrite implements Rewrite {
  private static final String THREAD = "java/lang/Thread";

  private final boolean on = Sites.mode() != Sites.Mode.OFF;

  @Override
  public List<Class<?>> hooks() {
    return List.of(ThreadHooks.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return on && name.equals(THREAD);
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return new MethodChooser(next) {
      private boolean hasEnd;

      /** A virtual thread overrides each way to start, and does not come here. */
      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        hasEnd |= site.matches("exit()V");
        return site.matches("start(") || site.matches("exit()V") ? new Call(site, method) : method;
      }

      @Override
      public void visitEnd() {
        requireKnown(hasEnd);
        super.visitEnd();
      }
    };
  }

  private static final class Call extends MethodAdvice {
    Call(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    protected void onEntry() {
      loadId();
      if (name.equals("exit")) {
        call(ThreadHooks.class, "ending", "(J)V");
      } else {
        call(ThreadHooks.class, "starting", "(J)Ljava/lang/Object;");
        storeState();
      }
    }

    @Override
    protected void onThrow() {
      loadId();
      loadState();
      call(ThreadHooks.class, "notStarted", "(JLjava/lang/Object;)V");
    }

    private void loadId() {
      loadThis();
      code.getfield(THREAD, "tid", Type.LONG_TYPE.getDescriptor());
    }
  }
}
