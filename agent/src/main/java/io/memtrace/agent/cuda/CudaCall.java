package io.memtrace.agent.cuda;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodSite;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Tells the accounting how one of JCuda's methods begins and ends. It does so by {@code
 * invokedynamic}, because JCuda's loader cannot see the accounting's classes.
 */
final class CudaCall extends MethodAdvice {
  private static final String SITE =
      "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;";
  private static final Handle BEGIN = linker("begin", SITE + "Ljava/lang/String;");
  private static final Handle END = linker("end", SITE);

  private final String calls;

  CudaCall(String calls, MethodSite site, MethodVisitor next) {
    super(site, next);
    if (!site.allowsInvokeDynamic()) {
      throw new IllegalStateException("this JCuda is too old for the agent");
    }
    this.calls = calls;
  }

  @Override
  protected void onEntry() {
    Type[] arguments = Type.getArgumentTypes(desc);
    for (int i = 0; i < arguments.length; i++) {
      loadArgument(i);
    }
    String descriptor = Type.getMethodDescriptor(Type.getType(Object.class), arguments);
    code.visitInvokeDynamicInsn(name, descriptor, BEGIN, calls);
    storeState();
  }

  @Override
  protected void onReturn() {
    loadState();
    loadResult();
    code.visitInvokeDynamicInsn("returned", "(Ljava/lang/Object;I)V", END);
  }

  @Override
  protected void onThrow() {
    loadState();
    loadThrown();
    code.visitInvokeDynamicInsn("threw", "(Ljava/lang/Object;Ljava/lang/Throwable;)V", END);
  }

  private static Handle linker(String name, String parameters) {
    String descriptor = "(" + parameters + ")Ljava/lang/invoke/CallSite;";
    return new Handle(
        Opcodes.H_INVOKESTATIC, Type.getInternalName(CudaHooks.class), name, descriptor, false);
  }
}
