package io.memtrace.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.agent.netty.NettyRewrite;
import io.memtrace.agent.scopes.ScopePattern;
import io.memtrace.agent.scopes.ScopeRewrite;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class TransformerTest {
  private static final ClassLoader TESTS = TransformerTest.class.getClassLoader();

  /** Each method is rewritten twice, like one of JCuda's that a pattern matches. */
  private final Transformer transformer =
      new Transformer(List.of(new NettyRewrite(), everyMethod(), everyMethod()));

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_5, Opcodes.V1_6, Opcodes.V17})
  void aClassFileOfAnyAgeStillVerifiesAndReturnsItsResult(int version) throws Exception {
    byte[] rewritten =
        transformer.transform(TESTS, "Answer", null, null, answer("Answer", version, 0));

    assertThat(new Definer().define(rewritten).getMethod("get").invoke(null)).isEqualTo(42);
  }

  @Test
  void aNullPointerExceptionStillNamesTheSameLocal() throws Exception {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "Null", null, "java/lang/Object", null);
    MethodVisitor get =
        type.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "get", "()I", null, null);
    get.visitInsn(Opcodes.ACONST_NULL);
    get.visitVarInsn(Opcodes.ASTORE, 3);
    get.visitVarInsn(Opcodes.ALOAD, 3);
    get.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/String", "length", "()I", false);
    get.visitInsn(Opcodes.IRETURN);
    get.visitMaxs(0, 0);
    Class<?> rewritten =
        new Definer().define(transformer.transform(TESTS, "Null", null, null, type.toByteArray()));

    assertThatThrownBy(() -> rewritten.getMethod("get").invoke(null))
        .cause()
        .hasMessageContaining("\"<local3>\" is null");
  }

  @Test
  void aMethodThatWouldGrowPastTheJvmsLimitIsLeftAlone() {
    assertThat(
            transformer.transform(
                TESTS, "Answer", null, null, answer("Answer", Opcodes.V17, 65_530)))
        .isNull();
  }

  @Test
  void aClassFileThatCannotBeReadIsLeftAlone() {
    assertThat(transformer.transform(TESTS, "Answer", null, null, answer("Answer", 200, 0)))
        .isNull();
    assertThat(transformer.transform(TESTS, "Answer", null, null, new byte[] {1, 2, 3})).isNull();
  }

  @Test
  void aNettyWhoseMallocIsUnknownIsLeftAlone() {
    String name = "shaded/netty/util/internal/CleanerJava24Linker";

    assertThat(transformer.transform(TESTS, name, null, null, answer(name, Opcodes.V17, 0)))
        .isNull();
  }

  @Test
  void everyMethodOfARealLibraryStillVerifies() throws Exception {
    Definer definer = new Definer();
    for (String name : List.of("ClassReader", "MethodWriter", "Frame", "SymbolTable", "Type")) {
      assertThat(Class.forName("org.objectweb.asm." + name, true, definer).getClassLoader())
          .isSameAs(definer);
    }
  }

  private static ScopeRewrite everyMethod() {
    ScopeRewrite scopes = new ScopeRewrite();
    scopes.add(new ScopePattern("*::*"));
    return scopes;
  }

  /** A class whose {@code get} returns 42 after some idle instructions. */
  private static byte[] answer(String name, int version, int idle) {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(version, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    MethodVisitor get =
        type.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "get", "()I", null, null);
    for (int i = 0; i < idle; i++) {
      get.visitInsn(Opcodes.NOP);
    }
    get.visitIntInsn(Opcodes.BIPUSH, 42);
    get.visitInsn(Opcodes.IRETURN);
    get.visitMaxs(0, 0);
    return type.toByteArray();
  }

  /** Defines given classes, and a rewritten copy of ASM. */
  private final class Definer extends ClassLoader {
    Definer() {
      super(TESTS);
    }

    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("org.objectweb.") || findLoadedClass(name) != null) {
        return super.loadClass(name, resolve);
      }
      String path = name.replace('.', '/');
      try (InputStream in = TESTS.getResourceAsStream(path + ".class")) {
        return define(transformer.transform(this, path, null, null, in.readAllBytes()));
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
