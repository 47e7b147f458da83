package io.memtrace.agent.pool;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Gives a class the superclass and the {@link Wrapper} method of its plan. The JVM allows that only
 * as the class first loads.
 */
final class PlannedShape extends ClassVisitor {
  private static final String OBJECT = "java/lang/Object";

  private final ClassPlan plan;
  private final @Nullable String parent;
  private String owner = "";
  private @Nullable String innerType;

  PlannedShape(ClassPlan plan, ClassVisitor next) {
    super(Opcodes.ASM9, next);
    this.plan = plan;
    this.parent = plan.parent == null ? null : Type.getInternalName(plan.parent);
  }

  /** The generic signature changes too, since tools that read both expect them to agree. */
  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String oldParent,
      String[] interfaces) {
    owner = name;
    String generic = signature;
    if (parent != null && generic != null && generic.startsWith(OBJECT, 1)) {
      generic = "L" + parent + generic.substring(OBJECT.length() + 1);
    }
    String[] all = interfaces;
    if (plan.inner != null) {
      all = Arrays.copyOf(interfaces, interfaces.length + 1);
      all[interfaces.length] = Type.getInternalName(Wrapper.class);
      generic = generic == null ? null : generic + Type.getDescriptor(Wrapper.class);
    }
    super.visit(version, access, name, generic, parent == null ? oldParent : parent, all);
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String type, @Nullable String signature, @Nullable Object value) {
    boolean isObject = Type.getType(type).getSort() >= Type.ARRAY;
    if (name.equals(plan.inner) && isObject && (access & Opcodes.ACC_STATIC) == 0) {
      innerType = type;
    }
    return super.visitField(access, name, type, signature, value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String type,
      @Nullable String signature,
      String @Nullable [] thrown) {
    MethodVisitor next = super.visitMethod(access, name, type, signature, thrown);
    return parent != null && name.equals("<init>") ? new Constructor(parent, next) : next;
  }

  @Override
  public void visitEnd() {
    if (plan.inner != null) {
      int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC;
      MethodVisitor code =
          super.visitMethod(access, "memtraceInner", "()Ljava/lang/Object;", null, null);
      if (innerType == null) {
        code.visitInsn(Opcodes.ACONST_NULL);
      } else {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, owner, plan.inner, innerType);
      }
      code.visitInsn(Opcodes.ARETURN);
      code.visitMaxs(0, 0);
    }
    super.visitEnd();
  }

  /** Turns {@code super()} into a call of the new superclass's constructor. */
  private static final class Constructor extends MethodVisitor {
    private final String parent;
    private int newObjects;

    Constructor(String parent, MethodVisitor next) {
      super(Opcodes.ASM9, next);
      this.parent = parent;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      newObjects += opcode == Opcodes.NEW && type.equals(OBJECT) ? 1 : 0;
      super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean isInterface) {
      boolean ofObject = owner.equals(OBJECT) && name.equals("<init>");
      boolean isSuper = ofObject && newObjects == 0;
      newObjects -= ofObject && !isSuper ? 1 : 0;
      super.visitMethodInsn(opcode, isSuper ? parent : owner, name, type, isInterface);
    }
  }
}
