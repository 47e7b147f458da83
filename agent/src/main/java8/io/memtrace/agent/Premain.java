package io.memtrace.agent;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.jar.JarFile;

/**
 * The entry points. What {@code premain} throws aborts the JVM, so they throw nothing.
 * It is compiled for Java 8, because a script under {@code memtrace run} may start any Java.
 */
public final class Premain {
  private Premain() {}

  /** For {@code -javaagent}. */
  public static void premain(String options, Instrumentation instrumentation) {
    enter("start", options, instrumentation);
  }

  /** For a JVM that is running already. */
  public static void agentmain(String options, Instrumentation instrumentation) {
    enter("startLate", options, instrumentation);
  }

  private static void enter(String method, String options, Instrumentation instrumentation) {
    try {
      String version = System.getProperty("java.specification.version");
      if (version.startsWith("1.") || Integer.parseInt(version) < 17) {
        tell("this JVM is not traced: it is Java " + version + ", and the agent needs 17 or later");
        return;
      }
      joinBootClassPath(instrumentation);
      Class.forName("io.memtrace.agent.Agent", true, null)
          .getMethod(method, String.class, Instrumentation.class)
          .invoke(null, options, instrumentation);
    } catch (Throwable fault) {
      Throwable cause = fault instanceof InvocationTargetException ? fault.getCause() : fault;
      tell("the agent could not start, and the program runs without it: " + cause);
    }
  }

  /** A running program may have pointed {@code System.err} at its output. */
  private static void tell(String message) {
    try {
      new FileOutputStream(FileDescriptor.err).write(("memtrace: " + message + System.lineSeparator()).getBytes());
    } catch (Throwable closed) {
      // There is nobody to tell.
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
