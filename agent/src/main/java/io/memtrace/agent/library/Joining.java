package io.memtrace.agent.library;

import io.memtrace.agent.rewrite.LibraryNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Turns a class's references to its own library's internals into references to the agent's. Release
 * 0.1.0 had other names for them, and called the handles itself where {@code Tracker} now does.
 */
final class Joining {
  private static final String RELEASED = LibraryNames.of("internal/").concat("tracking/");
  private static final String TRACKER = RELEASED.concat("Tracker");

  private static final Map<String, String> RENAMED =
      Map.ofEntries(
          Map.entry("Tracker", "bridge/Tracker"),
          Map.entry("Misuse", "bridge/Misuse"),
          Map.entry("SpaceKey", "bridge/SpaceKey"),
          Map.entry("Meter", "bridge/TrafficCounters"),
          Map.entry("Meter$Counts", "bridge/TrafficCounters$Counts"),
          Map.entry("Meter$Copies", "bridge/TrafficCounters$Copies"),
          Map.entry("Frame", "context/Frame"),
          Map.entry("Token", "context/Token"),
          Map.entry("Watch", "context/ObservationFrame"),
          Map.entry("Capture", "context/CapturedContext"),
          Map.entry("Capture$Visit", "context/Frame"));

  private Joining() {}

  static ClassVisitor into(ClassVisitor next) {
    return new HandleCalls(new ClassRemapper(next, new Names()));
  }

  /** Today's name for a class of release 0.1.0, below {@code internal}; otherwise null. */
  private static @Nullable String renamed(String name) {
    return name.startsWith(RELEASED) ? RENAMED.get(name.substring(RELEASED.length())) : null;
  }

  private static final class Names extends Remapper {
    Names() {
      super(Opcodes.ASM9);
    }

    @Override
    public String map(String name) {
      String renamed = renamed(name);
      String now = renamed == null ? name : LibraryNames.of("internal/").concat(renamed);
      return LibraryNames.isInternal(now) ? LibraryNames.relocated(now) : now;
    }
  }

  /** Turns {@code token.release()} into {@code Tracker.release(token)}, and likewise the others. */
  private static final class HandleCalls extends ClassVisitor {
    HandleCalls(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      return new MethodVisitor(
          api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String method, String type, boolean inInterface) {
          String renamed = renamed(owner);
          if (renamed != null && renamed.startsWith("context/")) {
            String withHandle = "(L" + owner + ";" + type.substring(1);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, TRACKER, method, withHandle, false);
          } else {
            super.visitMethodInsn(opcode, owner, method, type, inInterface);
          }
        }
      };
    }
  }
}
