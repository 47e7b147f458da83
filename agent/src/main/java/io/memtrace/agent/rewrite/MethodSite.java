package io.memtrace.agent.rewrite;

import org.objectweb.asm.Opcodes;

/** A method that has code, in a class file of some major version. */
record MethodSite(int classVersion, int access, String name, String descriptor) {
  boolean hasFrames() {
    return classVersion >= Opcodes.V1_6;
  }

  boolean allowsInvokeDynamic() {
    return classVersion >= Opcodes.V1_7;
  }
}
