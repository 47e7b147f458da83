package io.memtrace.agent;

import io.memtrace.agent.hook.Notices;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Has NIO read {@code jdk.nio.maxCachedBufferSize} again at its next use. NIO keeps it in a
 * constant, and a program whose limit is ignored can run out of direct memory.
 */
public final class NioCacheLimit {
  private static final String PROPERTY = "jdk.nio.maxCachedBufferSize";
  private static final long UNREAD = -1;

  private static volatile long limit = UNREAD;
  private static boolean rewritten;

  private NioCacheLimit() {}

  /** NIO calls this with its constant, and uses the result in its place. */
  public static long inPlaceOf(long constant) {
    if (limit == UNREAD) {
      long set = constant;
      try {
        String text = System.getProperty(PROPERTY);
        set = text == null ? constant : Long.parseLong(text);
      } catch (RuntimeException | VirtualMachineError unreadable) {
        // NIO too ignores a value that is no number.
      }
      limit = set < 0 ? constant : set;
    }
    return limit;
  }

  static void reopen(Instrumentation instrumentation) {
    try {
      if (!rewritten) {
        rewritten = true;
        Class<?> buffers = Class.forName("sun.nio.ch.Util", false, null);
        instrumentation.addTransformer(new Redirection(buffers), true);
        instrumentation.retransformClasses(buffers);
      }
      // This links the method now, so that NIO's first call loads no class.
      inPlaceOf(0);
      limit = UNREAD;
    } catch (ClassNotFoundException
        | UnmodifiableClassException
        | RuntimeException
        | LinkageError otherJdk) {
      Notices.once("on this JVM, " + PROPERTY + " takes effect only on the command line");
    }
  }

  private record Redirection(Class<?> buffers) implements ClassFileTransformer {
    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String name,
        @Nullable Class<?> redefined,
        @Nullable ProtectionDomain domain,
        byte[] bytes) {
      if (redefined != buffers) {
        return null;
      }
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(bytes).accept(new EachMethod(writer), 0);
      return writer.toByteArray();
    }
  }

  private static final class EachMethod extends ClassVisitor {
    EachMethod(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new MethodVisitor(
          api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
        @Override
        public void visitFieldInsn(int opcode, String owner, String field, String type) {
          super.visitFieldInsn(opcode, owner, field, type);
          if (opcode == Opcodes.GETSTATIC
              && field.equals("MAX_CACHED_BUFFER_SIZE")
              && type.equals("J")) {
            String self = Type.getInternalName(NioCacheLimit.class);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, self, "inPlaceOf", "(J)J", false);
          }
        }
      };
    }
  }
}
