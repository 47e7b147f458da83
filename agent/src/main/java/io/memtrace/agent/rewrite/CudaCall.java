package io.memtrace.agent.rewrite;

import io.memtrace.agent.hook.CudaHooks;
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
  private int call;

  CudaCall(String calls, MethodSite site, MethodVisitor next) {
    super(site, next);
    if (!site.allowsInvokeDynamic()) {
      throw new IllegalStateException("this JCuda is too old for the agent");
    }
    this.calls = calls;
  }

  @Override
  void onEntry() {
    code.loadArgs();
    code.invokeDynamic(
        code.getName(), Type.getMethodDescriptor(OBJECT, code.getArgumentTypes()), BEGIN, calls);
    call = keep(OBJECT);
  }

  @Override
  void onReturn() {
    end("returned", "(Ljava/lang/Object;I)V");
  }

  @Override
  void onThrow() {
    end("threw", "(Ljava/lang/Object;Ljava/lang/Throwable;)V");
  }

  private void end(String how, String descriptor) {
    code.dup();
    load(call);
    code.swap();
    code.invokeDynamic(how, descriptor, END);
  }

  private static Handle linker(String name, String parameters) {
    String descriptor = "(" + parameters + ")Ljava/lang/invoke/CallSite;";
    return new Handle(
        Opcodes.H_INVOKESTATIC, Type.getInternalName(CudaHooks.class), name, descriptor, false);
  }
}
