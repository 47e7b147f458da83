package io.memtrace.agent.library;

import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodSite;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes an API class call {@link LibraryHooks#loadApi} from its initialiser, which it may add. */
final class ApiInitialiser extends ClassVisitor {
  private static final String INITIALISER = "<clinit>";

  private final String owner;
  private boolean found;

  ApiInitialiser(String owner, ClassVisitor next) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (!name.equals(INITIALISER)) {
      return next;
    }
    found = true;
    return new MethodAdvice(new MethodSite(owner, Opcodes.V17, access, name, descriptor), next) {
      @Override
      protected void onEntry() {
        code.aconst(Type.getObjectType(owner));
        call(LibraryHooks.class, "loadApi", "(Ljava/lang/Class;)V");
      }
    };
  }

  @Override
  public void visitEnd() {
    if (!found) {
      MethodVisitor empty = visitMethod(Opcodes.ACC_STATIC, INITIALISER, "()V", null, null);
      empty.visitCode();
      empty.visitInsn(Opcodes.RETURN);
      empty.visitMaxs(0, 0);
      empty.visitEnd();
    }
    super.visitEnd();
  }
}
