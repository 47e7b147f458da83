package io.memtrace.agent.pool;

import io.memtrace.agent.pool.ClassPlan.Hooked;
import io.memtrace.agent.rewrite.MethodChooser;
import io.memtrace.agent.rewrite.MethodSite;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds a plan's hooks. Where a method gets two, the one that the plan names first is outermost. */
final class PlannedHooks extends MethodChooser {
  private final ClassPlan plan;
  private final String root;

  PlannedHooks(ClassPlan plan, String root, ClassVisitor next) {
    super(next);
    this.plan = plan;
    this.root = root;
  }

  @Override
  protected MethodVisitor choose(MethodSite site, MethodVisitor next) {
    String member = Members.describe(site.access(), site.name() + site.descriptor());
    MethodVisitor chain = next;
    for (Hooked hooked : plan.hooks) {
      if (ClassPlan.matches(hooked.methods(), member, root)) {
        chain =
            hooked.callee() == null
                ? hooked.hook().advise(site, root, chain)
                : new IfItCalls(hooked, site, chain);
      }
    }
    return chain;
  }

  private final class IfItCalls extends MethodNode {
    private final Hooked hooked;
    private final MethodSite site;
    private final MethodVisitor next;

    IfItCalls(Hooked hooked, MethodSite site, MethodVisitor next) {
      super(Opcodes.ASM9, site.access(), site.name(), site.descriptor(), null, null);
      this.hooked = hooked;
      this.site = site;
      this.next = next;
    }

    @Override
    public void visitEnd() {
      boolean calls = false;
      for (AbstractInsnNode instruction : instructions) {
        calls |= instruction instanceof MethodInsnNode call && call.name.equals(hooked.callee());
      }
      accept(calls ? hooked.hook().advise(site, root, next) : next);
    }
  }
}
