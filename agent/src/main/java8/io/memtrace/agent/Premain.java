package io.memtrace.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.jar.JarFile;

/**
 * The entry point for {@code -javaagent}. Whatever it throws aborts the JVM, so it throws nothing.
 * It is compiled for Java 8, because a script under {@code memtrace run} may start any Java.
 */
public final class Premain {
  private Premain() {}

  public static void premain(String options, Instrumentation instrumentation) {
    try {
      String version = System.getProperty("java.specification.version");
      if (version.startsWith("1.") || Integer.parseInt(version) < 17) {
        System.err.println("memtrace: this JVM is not traced: it is Java " + version + ", and the agent needs 17 or later");
        return;
      }
      joinBootClassPath(instrumentation);
      Class.forName("io.memtrace.agent.Agent", true, null)
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, options, instrumentation);
    } catch (Throwable fault) {
      Throwable cause = fault instanceof InvocationTargetException ? fault.getCause() : fault;
      System.err.println("memtrace: the agent could not start, and the program runs without it: " + cause);
    }
  }

  /** The manifest has seen to this, without the JVM's warning, unless the jar was renamed. */
  private static void joinBootClassPath(Instrumentation instrumentation) throws Exception {
    if (Premain.class.getClassLoader() != null) {
      File self = new File(Premain.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (JarFile jar = new JarFile(self)) {
        instrumentation.appendToBootstrapClassLoaderSearch(jar);
      }
    }
  }
}
