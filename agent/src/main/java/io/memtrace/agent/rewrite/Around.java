package io.memtrace.agent.rewrite;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Adds code at a method's entry and at each way out. The body stays in place, so stack traces and
 * line numbers do not change. It is not for constructors.
 */
abstract class Around extends GeneratorAdapter {
  static final Type OBJECT = Type.getType(Object.class);

  private final Label body = new Label();
  private final boolean framed;

  Around(MethodSite site, MethodVisitor next) {
    super(Opcodes.ASM9, next, site.access(), site.name(), site.descriptor());
    framed = site.hasFrames();
  }

  /** New locals must all be made, and set, here. */
  abstract void onEntry();

  /** The result, if any, is on the stack and must stay there. */
  abstract void onReturn();

  /** The exception is on the stack and must stay there. */
  abstract void onThrow();

  /** Moves the top of the stack into a new local. */
  final int keep(Type type) {
    int local = newLocal(type);
    storeLocal(local);
    return local;
  }

  final void call(Class<?> hooks, String name, String descriptor) {
    visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(hooks), name, descriptor, false);
  }

  @Override
  public final void visitCode() {
    super.visitCode();
    onEntry();
    mark(body);
  }

  @Override
  public final void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      onReturn();
    }
    super.visitInsn(opcode);
  }

  /** The handler is declared last, so the method's own handlers come first. */
  @Override
  public final void visitMaxs(int maxStack, int maxLocals) {
    Label handler = mark();
    visitTryCatchBlock(body, handler, handler, null);
    if (framed) {
      visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    }
    onThrow();
    throwException();
    super.visitMaxs(maxStack, maxLocals);
  }
}
