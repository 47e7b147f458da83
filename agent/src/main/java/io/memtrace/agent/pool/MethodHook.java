package io.memtrace.agent.pool;

import io.memtrace.agent.rewrite.MethodSite;
import org.objectweb.asm.MethodVisitor;

/** One kind of code to add to a library's method. */
public interface MethodHook {
  /**
   * Returns a visitor that adds it.
   *
   * @param root where this copy of the library lies, such as {@code io/netty/}
   */
  MethodVisitor advise(MethodSite site, String root, MethodVisitor next);
}
