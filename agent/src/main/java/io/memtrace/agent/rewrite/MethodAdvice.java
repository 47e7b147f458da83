package io.memtrace.agent.rewrite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;

/**
 * Adds code at a method's entry and at each way out. The body stays in place, so stack traces and
 * line numbers do not change. Its locals keep their numbers too, since the message of a {@code
 * NullPointerException} can name one. It is not for constructors.
 */
abstract class MethodAdvice extends MethodNode {
  static final Type OBJECT = Type.getType(Object.class);

  /** Writes the added code. */
  final GeneratorAdapter code;

  private final MethodVisitor next;
  private final boolean framed;

  /** The added locals by their number. They follow the method's own. */
  private final Map<Integer, Type> added = new LinkedHashMap<>();

  private int addedSlots;

  MethodAdvice(MethodSite site, MethodVisitor next) {
    super(Opcodes.ASM9, site.access(), site.name(), site.descriptor(), null, null);
    this.code = new GeneratorAdapter(next, site.access(), site.name(), site.descriptor());
    this.next = next;
    this.framed = site.hasFrames();
  }

  /** New locals must all be made, and set, here. */
  abstract void onEntry();

  /** The result, if any, is on the stack and must stay there. */
  abstract void onReturn();

  /** The exception is on the stack and must stay there. */
  abstract void onThrow();

  /** Moves the top of the stack, a {@code long} or an object, into a new local. */
  final int keep(Type type) {
    int local = maxLocals + addedSlots;
    next.visitVarInsn(type.getOpcode(Opcodes.ISTORE), local);
    added.put(local, type);
    addedSlots += type.getSize();
    return local;
  }

  final void load(int local) {
    next.visitVarInsn(Objects.requireNonNull(added.get(local)).getOpcode(Opcodes.ILOAD), local);
  }

  final void call(Class<?> hooks, String name, String descriptor) {
    next.visitMethodInsn(
        Opcodes.INVOKESTATIC, Type.getInternalName(hooks), name, descriptor, false);
  }

  /** Only now is it known how many locals the method has. */
  @Override
  public final void visitEnd() {
    accept(new Replay());
  }

  private final class Replay extends MethodVisitor {
    private final Label body = new Label();

    Replay() {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      onEntry();
      visitLabel(body);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        onReturn();
      }
      super.visitInsn(opcode);
    }

    @Override
    public void visitFrame(int kind, int count, Object[] own, int depth, Object[] stack) {
      List<Object> locals = new ArrayList<>(Arrays.asList(own).subList(0, count));
      int slots = 0;
      for (Object type : locals) {
        slots += type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE) ? 2 : 1;
      }
      for (; slots < maxLocals; slots++) {
        locals.add(Opcodes.TOP);
      }
      for (Type type : added.values()) {
        locals.add(type.equals(Type.LONG_TYPE) ? Opcodes.LONG : type.getInternalName());
      }
      super.visitFrame(kind, locals.size(), locals.toArray(), depth, stack);
    }

    /** The handler is declared last, so the method's own handlers come first. */
    @Override
    public void visitMaxs(int stack, int locals) {
      Label handler = code.mark();
      visitTryCatchBlock(body, handler, handler, null);
      if (framed) {
        visitFrame(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      }
      onThrow();
      code.throwException();
      super.visitMaxs(stack, locals + addedSlots);
    }
  }
}
