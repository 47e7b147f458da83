package io.memtrace.agent.arrow;

import io.memtrace.agent.pool.MethodHook;
import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodSite;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Makes one of Arrow's methods call the hooks of its role. It calls only Arrow's own getters. */
final class ArrowCall extends MethodAdvice {
  /** What a method does. */
  enum Role implements MethodHook {
    ALLOCATE,
    WRAP_FOREIGN,
    /** One allocator gives up its share of the memory. */
    RELEASE,
    CHANGE_OWNER,
    /** It words the exception for a request that an allocator has finally refused. */
    REFUSE,
    RESERVE;

    @Override
    public MethodVisitor advise(MethodSite site, String root, MethodVisitor next) {
      return new ArrowCall(this, site, root.concat("memory/"), next);
    }
  }

  private final Role role;
  private final String folder;

  private ArrowCall(Role role, MethodSite site, String folder, MethodVisitor next) {
    super(site, next);
    this.role = role;
    this.folder = folder;
  }

  @Override
  protected void onReturn() {
    switch (role) {
      case ALLOCATE -> {
        loadResult();
        loadArgument(1);
        call(ArrowHooks.class, "allocated", "(Ljava/lang/Object;J)V");
      }
      case WRAP_FOREIGN -> {
        loadResult();
        get("ArrowBuf", "getReferenceManager", descriptorOf("ReferenceManager"));
        loadResult();
        get("ArrowBuf", "capacity", "J");
        call(ArrowHooks.class, "wrapped", "(Ljava/lang/Object;J)V");
      }
      case RELEASE -> released();
      case CHANGE_OWNER -> {
        loadThis();
        loadArgument(0);
        get("BufferLedger", "getAllocator", descriptorOf("BufferAllocator"));
        call(ArrowHooks.class, "handedTo", "(Ljava/lang/Object;Ljava/lang/Object;)V");
      }
      case REFUSE -> {
        loadArgument(1);
        code.iconst(0);
        call(ArrowHooks.class, "answered", "(JZ)V");
      }
      case RESERVE -> {
        loadArgument(0);
        code.cast(Type.getArgumentTypes(desc)[0], Type.LONG_TYPE);
        loadResult();
        call(ArrowHooks.class, "answered", "(JZ)V");
      }
    }
  }

  /** A listener of the program's can throw after the memory was freed. */
  @Override
  protected void onThrow() {
    if (role == Role.RELEASE) {
      released();
    }
  }

  private void released() {
    loadThis();
    code.dup();
    code.getfield(site.owner(), "map", descriptorOf("LowCostIdentityHashMap"));
    get("LowCostIdentityHashMap", "isEmpty", "Z");
    call(ArrowHooks.class, "released", "(Ljava/lang/Object;Z)V");
  }

  private void get(String owner, String getter, String result) {
    code.invokevirtual(folder + owner, getter, "()" + result, false);
  }

  private String descriptorOf(String type) {
    return "L" + folder + type + ";";
  }
}
