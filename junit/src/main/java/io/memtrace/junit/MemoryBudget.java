package io.memtrace.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Fails a test that allocates or copies more than this in one space. Repeat it for further spaces.
 * On a class, it applies to each test that has no nearer budget for that space.
 *
 * <p>It covers the test method and the threads that the test has started, but not the work of
 * {@code @BeforeEach} and {@code @AfterEach} methods. It loads memtrace's agent if the JVM has
 * none. Where the agent cannot see, the test fails and says why.
 */
@Documented
@Inherited
@Repeatable(MemoryBudget.List.class)
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(MemoryExtension.class)
public @interface MemoryBudget {
  /**
   * The space, such as {@code native:malloc}, {@code pool:netty} or {@code device:0}.
   *
   * @return its name, as reports show it
   */
  String space() default "host";

  /**
   * The most allocations.
   *
   * @return a number of calls
   */
  long allocations() default Long.MAX_VALUE;

  /**
   * The most that the allocations add up to, whether or not they are freed.
   *
   * @return a number of bytes
   */
  long bytes() default Long.MAX_VALUE;

  /**
   * The most copies. A copy is reported with its direction alone, so this counts each one whose
   * direction can lead to or from the space.
   *
   * @return a number of calls
   */
  long copies() default Long.MAX_VALUE;

  /**
   * The most that those copies add up to.
   *
   * @return a number of bytes
   */
  long copiedBytes() default Long.MAX_VALUE;

  /** The compiler puts repeated budgets into this. */
  @Documented
  @Inherited
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE, ElementType.METHOD})
  @ExtendWith(MemoryExtension.class)
  @interface List {
    /**
     * The budgets.
     *
     * @return those of one method or class, which all apply
     */
    MemoryBudget[] value();
  }
}
