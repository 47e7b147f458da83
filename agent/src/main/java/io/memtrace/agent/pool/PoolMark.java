package io.memtrace.agent.pool;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.internal.sites.Stack;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Marks the host memory that a method allocates as a pool's own, so that it gets no site. */
public enum PoolMark implements MethodHook {
  // Each has the name of a constant of PoolSpace.
  NETTY,
  ARROW;

  @Override
  public MethodVisitor advise(MethodSite site, String root, MethodVisitor next) {
    return new Advice(name(), site, next);
  }

  private static final class Advice extends MethodAdvice {
    private final String space;

    Advice(String space, MethodSite site, MethodVisitor next) {
      super(site, next);
      this.space = space;
    }

    @Override
    protected void onEntry() {
      Type type = Type.getType(PoolSpace.class);
      code.getstatic(type.getInternalName(), space, type.getDescriptor());
      code.invokevirtual(type.getInternalName(), "entering", "()Ljava/lang/Object;", false);
      storeState();
    }

    @Override
    protected void onReturn() {
      loadState();
      call(PoolSpace.class, "left", "(Ljava/lang/Object;)V");
    }

    @Override
    protected void onThrow() {
      onReturn();
    }

    @Override
    protected void onExitFailed() {
      Type thread = Type.getType(HookThreadState.class);
      loadState();
      code.checkcast(thread);
      code.aconst(null);
      code.putfield(thread.getInternalName(), "pool", Type.getDescriptor(Stack.class));
    }
  }
}
