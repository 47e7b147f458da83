package io.memtrace.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Fails a test that leaves off-heap or GPU memory behind, and names the bytes and the line that
 * allocated them. On a class, it applies to each test of that class, its subclasses and its nested
 * classes.
 *
 * <p>It covers the test, its {@code @BeforeEach} and {@code @AfterEach} methods, and the threads
 * that they start. It loads memtrace's agent if the JVM has none. Where the agent cannot see, the
 * test fails and says why.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(MemoryExtension.class)
public @interface NoLeaks {}
