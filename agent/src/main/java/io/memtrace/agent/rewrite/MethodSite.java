package io.memtrace.agent.rewrite;

import org.objectweb.asm.Opcodes;

/** A method that has code, in a class file of some version. */
record MethodSite(int classVersion, int access, String name, String descriptor) {
  /** Whether its class file has stack map frames. The minor version lies in the upper bits. */
  boolean hasFrames() {
    return (classVersion & 0xFFFF) >= Opcodes.V1_6;
  }
}
