package io.memtrace.agent.rewrite;

import io.memtrace.agent.hook.HostHooks;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes a method call {@link HostHooks}. Arguments are copied on entry, because the JDK rounds its
 * own parameters up.
 */
abstract class HostCall extends MethodAdvice {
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
    code.loadArg(argument);
    code.cast(code.getArgumentTypes()[argument], Type.LONG_TYPE);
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
      code.dup2();
      load(bytes);
      hook("allocated", "(JJ)V");
    }

    @Override
    void onThrow() {
      code.dup();
      load(bytes);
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
      code.loadArg(0);
      address = keep(Type.LONG_TYPE);
      code.loadArg(1);
      bytes = keep(Type.LONG_TYPE);
      code.loadArg(0);
      hook("reallocating", "(J)Ljava/lang/Object;");
      old = keep(OBJECT);
    }

    @Override
    void onReturn() {
      code.dup2();
      load(old);
      load(bytes);
      hook("reallocated", "(JLjava/lang/Object;J)V");
    }

    @Override
    void onThrow() {
      code.dup();
      load(old);
      load(address);
      load(bytes);
      hook("notReallocated", "(Ljava/lang/Throwable;Ljava/lang/Object;JJ)V");
    }
  }

  private static final class Free extends HostCall {
    Free(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    void onEntry() {
      code.loadArg(0);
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
      code.push(buffer);
      hook("requesting", "(JZ)Ljava/lang/Object;");
      request = keep(OBJECT);
    }

    @Override
    void onReturn() {
      code.visitInsn(Opcodes.ACONST_NULL);
      load(request);
      hook("answered", ANSWERED);
    }

    @Override
    void onThrow() {
      code.dup();
      load(request);
      hook("answered", ANSWERED);
    }
  }
}
