package io.memtrace.agent.status;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import io.memtrace.agent.rewrite.Rewrite;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/**
 * Adds the agent's status to the "agent properties" that a JVM gives to an attached tool. That
 * needs no port, file or thread, and only those who may attach can ask.
 */
public final class StatusRewrite implements Rewrite {
  private static final String SUPPORT = "jdk/internal/vm/VMSupport";

  @Override
  public List<Class<?>> hooks() {
    return List.of(StatusHooks.class);
  }

  @Override
  public boolean concerns(@Nullable ClassLoader loader, String name) {
    return name.equals(SUPPORT);
  }

  @Override
  public ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next) {
    return new MethodChooser(next) {
      @Override
      protected MethodVisitor choose(MethodSite site, MethodVisitor method) {
        return site.matches("serializeAgentPropertiesToByteArray(")
            ? new Answer(site, method)
            : method;
      }
    };
  }

  private static final class Answer extends MethodAdvice {
    Answer(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    protected void onEntry() {
      tell("asked");
    }

    @Override
    protected void onReturn() {
      tell("answered");
    }

    @Override
    protected void onThrow() {
      onReturn();
    }

    private void tell(String hook) {
      code.invokestatic(SUPPORT, "getAgentProperties", "()Ljava/util/Properties;", false);
      call(StatusHooks.class, hook, "(Ljava/util/Properties;)V");
    }
  }
}
