package io.memtrace.agent.natives;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/** Makes a virtual thread tell {@link NativeHooks} when it takes and leaves a carrier. */
public final class VirtualThreadRewrite implements Rewrite {
  @Override
  public List<Class<?>> hooks() {
    return List.of(NativeHooks.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return NativeHooks.isOn() && name.equals("java/lang/VirtualThread");
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return new MethodChooser(next) {
      private int found;

      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        if (!site.matches("mount()V") && !site.matches("unmount()V")) {
          return method;
        }
        found++;
        return new Mounting(site, method);
      }

      @Override
      public void visitEnd() {
        requireKnown(found == 2);
        super.visitEnd();
      }
    };
  }

  private static final class Mounting extends MethodAdvice {
    Mounting(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    protected void onEntry() {
      if (name.equals("unmount")) {
        call(NativeHooks.class, "unmounting", "()V");
      }
    }

    @Override
    protected void onReturn() {
      if (name.equals("mount")) {
        call(NativeHooks.class, "mounted", "()V");
      }
    }
  }
}
