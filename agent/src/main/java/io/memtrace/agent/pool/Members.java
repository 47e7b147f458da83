package io.memtrace.agent.pool;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Lists what a class has, in the form that a {@link ClassPlan} uses. */
class Members extends ClassVisitor {
  final List<String> found = new ArrayList<>();

  Members(@Nullable ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String parent,
      String @Nullable [] interfaces) {
    found.add("extends " + parent);
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String type, @Nullable String signature, @Nullable Object value) {
    add(access, name + ":" + type);
    return super.visitField(access, name, type, signature, value);
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String type,
      @Nullable String signature,
      String @Nullable [] thrown) {
    add(access, name + type);
    return super.visitMethod(access, name, type, signature, thrown);
  }

  /** The added code differs for a static member, so a plan must ask for one as such. */
  static String describe(int access, String member) {
    return (access & Opcodes.ACC_STATIC) == 0 ? member : "static " + member;
  }

  private void add(int access, String member) {
    if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_SYNTHETIC)) == 0) {
      found.add(describe(access, member));
    }
  }
}
