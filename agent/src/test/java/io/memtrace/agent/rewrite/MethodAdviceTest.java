package io.memtrace.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.internal.guard.Losses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

public class MethodAdviceTest {
  private static final List<Long> SEEN = new ArrayList<>();

  /** Its own handler covers a return, and would swallow a hook's error if that came first. */
  public static final class Subject implements LongUnaryOperator {
    @Override
    public long applyAsLong(long value) {
      while (value > 100) {
        value /= 10;
      }
      if (value < 0) {
        throw new IllegalArgumentException("negative");
      }
      try {
        return 100 / value;
      } catch (Throwable zero) {
        return -1;
      }
    }
  }

  public static void failingHook(long argument) {
    SEEN.add(argument);
    throw new StackOverflowError();
  }

  @Test
  void hooksThatThrowAreCountedAndChangeNeitherResultNorException() throws Exception {
    LongUnaryOperator advised = advised();
    long before = Losses.count;

    assertThat(advised.applyAsLong(2000)).isEqualTo(5);
    assertThat(advised.applyAsLong(0)).isEqualTo(-1);
    assertThatThrownBy(() -> advised.applyAsLong(-7)).hasMessage("negative");

    assertThat(SEEN).containsExactly(2000L, 2000L, 0L, 0L, -7L, -7L);
    assertThat(Losses.count - before).isEqualTo(6);
  }

  private static LongUnaryOperator advised() throws Exception {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    MethodChooser everyMethod =
        new MethodChooser(writer) {
          @Override
          protected MethodVisitor choose(MethodSite site, MethodVisitor next) {
            return new Failing(site, next);
          }
        };
    new ClassReader(Subject.class.getName()).accept(everyMethod, ClassReader.EXPAND_FRAMES);
    byte[] bytes = writer.toByteArray();
    Class<?> type =
        new ClassLoader(MethodAdviceTest.class.getClassLoader()) {
          final Class<?> defined = defineClass(null, bytes, 0, bytes.length);
        }.defined;
    return (LongUnaryOperator) type.getConstructor().newInstance();
  }

  private static final class Failing extends MethodAdvice {
    Failing(MethodSite site, MethodVisitor next) {
      super(site, next);
    }

    @Override
    protected void onEntry() {
      loadArgument(0);
      call(MethodAdviceTest.class, "failingHook", "(J)V");
    }

    @Override
    protected void onReturn() {
      onEntry();
    }

    @Override
    protected void onThrow() {
      onEntry();
    }
  }
}
