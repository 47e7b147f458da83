package io.memtrace.agent.walks;

import java.lang.ref.WeakReference;

/**
 * A method that was met in a walk.
 *
 * @param id the JVM's id for it
 * @param name such as {@code package.Class.method}
 */
record WalkedMethod(long id, WeakReference<Class<?>> type, String name, Role role) {
  /** What a frame of the method means for its stack. */
  enum Role {
    ORDINARY,
    /** Reports leave it out, as an exception's stack trace does. */
    HIDDEN,
    /** A platform thread can begin with it. */
    THREAD_START,
    /** A virtual thread begins with it. Reports leave it out. */
    VIRTUAL_THREAD_START,
    /** From here on, the frames are those of a virtual thread's carrier. */
    CARRIER
  }

  static WalkedMethod of(long id, Class<?> type, String method) {
    String name = type.getName() + "." + method;
    return new WalkedMethod(id, new WeakReference<>(type), name, roleOf(type, method, name));
  }

  private static Role roleOf(Class<?> type, String method, String name) {
    if (type.isHidden() || (name.startsWith("java.lang.invoke.") && name.contains("$Holder."))) {
      return Role.HIDDEN;
    }
    // A class's initialiser runs once, so it has no two callers that could be merged.
    if (method.equals("main")
        || method.equals("<clinit>")
        || (method.equals("run") && Thread.class.isAssignableFrom(type))
        || name.startsWith("sun.instrument.InstrumentationImpl.loadClassAndCall")) {
      return Role.THREAD_START;
    }
    return switch (name) {
      case "java.lang.Thread.runWith", "java.lang.VirtualThread$VThreadContinuation$1.run" ->
          Role.HIDDEN;
      case "jdk.internal.vm.Continuation.enter0", "jdk.internal.vm.Continuation.enter" ->
          Role.VIRTUAL_THREAD_START;
      case "jdk.internal.vm.Continuation.enterSpecial", "jdk.internal.vm.Continuation.run" ->
          Role.CARRIER;
      default -> Role.ORDINARY;
    };
  }
}
