package io.memtrace.agent.rewrite;

import org.objectweb.asm.Opcodes;

/** A method that has code, in a class file of some major version. */
public record MethodSite(
    String owner, int classVersion, int access, String name, String descriptor) {
  public boolean allowsInvokeDynamic() {
    return classVersion >= Opcodes.V1_7;
  }

  /** Whether its name and descriptor, as in {@code free(J)V}, begin with this text. */
  public boolean matches(String start) {
    return name.concat(descriptor).startsWith(start);
  }

  boolean hasFrames() {
    return classVersion >= Opcodes.V1_6;
  }

  boolean isStatic() {
    return (access & Opcodes.ACC_STATIC) != 0;
  }
}
