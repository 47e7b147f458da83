package io.memtrace.agent.host;

import io.memtrace.agent.host.HostRewrite.Role;
import io.memtrace.agent.natives.NativeHooks;
import io.memtrace.agent.rewrite.MethodAdvice;
import io.memtrace.agent.rewrite.MethodSite;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Makes a method call the {@link HostHooks} of its role. */
final class HostCall extends MethodAdvice {
  private static final String ANSWERED = "(Ljava/lang/Throwable;Ljava/lang/Object;)V";

  private final Role role;

  HostCall(Role role, MethodSite site, MethodVisitor next) {
    super(site, next);
    this.role = role;
  }

  @Override
  protected void onEntry() {
    switch (role) {
      case ALLOCATE -> {}
      case ALLOCATE_BY_MALLOC -> call(NativeHooks.class, "pause", "()V");
      case REALLOCATE -> {
        loadLong(0);
        call(HostHooks.class, "reallocating", "(J)Ljava/lang/Object;");
        storeState();
      }
      case FREE -> {
        loadLong(0);
        call(HostHooks.class, "freeing", "(J)V");
      }
      case REQUEST_BUFFER, REQUEST_SEGMENT -> {
        loadLong(0);
        code.iconst(role == Role.REQUEST_BUFFER ? 1 : 0);
        call(HostHooks.class, "requesting", "(JZ)Ljava/lang/Object;");
        storeState();
      }
    }
  }

  @Override
  protected void onReturn() {
    switch (role) {
      case ALLOCATE, ALLOCATE_BY_MALLOC -> {
        resumeNative();
        loadResult();
        loadLong(0);
        call(HostHooks.class, "allocated", "(JJ)V");
      }
      case REALLOCATE -> {
        loadResult();
        loadState();
        loadLong(1);
        call(HostHooks.class, "reallocated", "(JLjava/lang/Object;J)V");
      }
      case FREE -> {}
      case REQUEST_BUFFER, REQUEST_SEGMENT -> {
        code.aconst(null);
        loadState();
        call(HostHooks.class, "answered", ANSWERED);
      }
    }
  }

  @Override
  protected void onThrow() {
    switch (role) {
      case ALLOCATE, ALLOCATE_BY_MALLOC -> {
        resumeNative();
        loadThrown();
        loadLong(0);
        call(HostHooks.class, "notAllocated", "(Ljava/lang/Throwable;J)V");
      }
      case REALLOCATE -> {
        loadThrown();
        loadState();
        loadLong(0);
        loadLong(1);
        call(HostHooks.class, "notReallocated", "(Ljava/lang/Throwable;Ljava/lang/Object;JJ)V");
      }
      case FREE -> {}
      case REQUEST_BUFFER, REQUEST_SEGMENT -> {
        loadThrown();
        loadState();
        call(HostHooks.class, "answered", ANSWERED);
      }
    }
  }

  private void resumeNative() {
    if (role == Role.ALLOCATE_BY_MALLOC) {
      call(NativeHooks.class, "resume", "()V");
    }
  }

  private void loadLong(int argument) {
    loadArgument(argument);
    code.cast(Type.getArgumentTypes(desc)[argument], Type.LONG_TYPE);
  }
}
