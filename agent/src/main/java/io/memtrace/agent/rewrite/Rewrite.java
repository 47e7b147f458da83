package io.memtrace.agent.rewrite;

import java.lang.instrument.Instrumentation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;

/** One kind of change to classes. Names are in the JVM's form, with slashes. */
public interface Rewrite {
  /** The classes that the added code uses. They are ready before it can run. */
  List<Class<?>> hooks();

  /**
   * Tells by its name whether a class may need the change. It is asked about every class that
   * loads, so for the JDK's own it must load none itself.
   */
  boolean concerns(@Nullable ClassLoader loader, String name);

  /** Returns a visitor that makes the change, or {@code next} to leave the class as it is. */
  ClassVisitor visitor(@Nullable ClassLoader loader, String name, ClassVisitor next);

  /** The same for a class that is loaded already, whose methods' code is all that can change. */
  default ClassVisitor visitorOfLoaded(Class<?> type, String name, ClassVisitor next) {
    return visitor(type.getClassLoader(), name, next);
  }

  /** Tells that a class stays as it is, since its loader hides the agent. */
  default void hidden(@Nullable ClassLoader loader, String name) {}

  /** Tells whether the JVM accepted the change to a class that was loaded before the agent. */
  default void retransformed(
      Class<?> type, String name, boolean accepted, Instrumentation instrumentation) {}
}
