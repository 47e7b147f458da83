package io.memtrace.agent.rewrite;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Offers each method that a programmer wrote and that has code, constructors aside. */
public abstract class MethodChooser extends ClassVisitor {
  private static final int SKIPPED =
      Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE | Opcodes.ACC_SYNTHETIC;

  private String owner = "";
  private int version;

  protected MethodChooser(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  /** Returns a visitor that changes the method, or {@code next}. */
  protected abstract MethodVisitor choose(MethodSite site, MethodVisitor next);

  @Override
  public final void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String parent,
      String @Nullable [] interfaces) {
    // The minor version lies in the upper bits.
    this.version = version & 0xFFFF;
    this.owner = name;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public final MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    boolean skipped = (access & SKIPPED) != 0 || name.startsWith("<");
    return skipped ? next : choose(new MethodSite(owner, version, access, name, descriptor), next);
  }

  /** Gives the class up, unless it has all that the rewrite looked for. */
  protected static void requireKnown(boolean known) {
    if (!known) {
      throw new IllegalStateException("this agent does not know that version of the class");
    }
  }
}
