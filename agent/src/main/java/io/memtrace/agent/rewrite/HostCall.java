package io.memtrace.agent.rewrite;

import io.memtrace.agent.hook.HostHooks;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes a method call {@link HostHooks}. Arguments are copied on entry, because the JDK rounds its
 * own parameters up.
 */
abstract class HostCall extends Around {
  /** What a method does. Its size or address is its first argument. */
  enum Role {
    ALLOCATE,
    REALLOCATE,
    FREE,
    REQUEST_BUFFER,
    REQUEST_SEGMENT
  }

  private HostCall(MethodSite site, MethodVisitor next) {
    super(site, next);
  }

  static MethodVisitor rewrite(Role role, MethodSite site, MethodVisitor next) {
    return switch (role) {
      case ALLOCATE -> new Allocate(site, next);
      case REALLOCATE -> new Reallocate(site, next);
      case FREE -> new Free(site, next);
      case REQUEST_BUFFER -> new Request(site, next, true);
      case REQUEST_SEGMENT -> new Request(site, next, false);
    };
  }

  final void loadAsLong(int argument) {
    loadArg(argument);
    cast(getArgumentTypes()[argument], Type.LONG_TYPE);
  }

  final void hook(String name, String descriptor) {
    call(HostHooks.class, name, descriptor);
  }

  private static final class Allocate extends HostCall {
    private int bytes;

    Allocate(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    void onEntry() {
      loadAsLong(0);
      bytes = keep(Type.LONG_TYPE);
    }

    @Override
    void onReturn() {
      dup2();
      loadLocal(bytes);
      hook("allocated", "(JJ)V");
    }

    @Override
    void onThrow() {
      dup();
      loadLocal(bytes);
      hook("notAllocated", "(Ljava/lang/Throwable;J)V");
    }
  }

  private static final class Reallocate extends HostCall {
    private int address;
    private int bytes;
    private int old;

    Reallocate(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    void onEntry() {
      loadArg(0);
      address = keep(Type.LONG_TYPE);
      loadArg(1);
      bytes = keep(Type.LONG_TYPE);
      loadArg(0);
      hook("reallocating", "(J)Ljava/lang/Object;");
      old = keep(OBJECT);
    }

    @Override
    void onReturn() {
      dup2();
      loadLocal(old);
      loadLocal(bytes);
      hook("reallocated", "(JLjava/lang/Object;J)V");
    }

    @Override
    void onThrow() {
      dup();
      loadLocal(old);
      loadLocal(address);
      loadLocal(bytes);
      hook("notReallocated", "(Ljava/lang/Throwable;Ljava/lang/Object;JJ)V");
    }
  }

  private static final class Free extends HostCall {
    Free(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    void onEntry() {
      loadArg(0);
      hook("freeing", "(J)V");
    }

    @Override
    void onReturn() {}

    @Override
    void onThrow() {}
  }

  private static final class Request extends HostCall {
    private static final String ANSWERED = "(Ljava/lang/Throwable;Ljava/lang/Object;)V";

    private final boolean buffer;
    private int request;

    Request(MethodSite site, MethodVisitor next, boolean buffer) {
      super(site, next);
      this.buffer = buffer;
    }

    @Override
    void onEntry() {
      loadAsLong(0);
      push(buffer);
      hook("requesting", "(JZ)Ljava/lang/Object;");
      request = keep(OBJECT);
    }

    @Override
    void onReturn() {
      visitInsn(Opcodes.ACONST_NULL);
      loadLocal(request);
      hook("answered", ANSWERED);
    }

    @Override
    void onThrow() {
      dup();
      loadLocal(request);
      hook("answered", ANSWERED);
    }
  }
}
