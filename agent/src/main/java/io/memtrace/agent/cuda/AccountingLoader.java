package io.memtrace.agent.cuda;

import io.memtrace.Memtrace;
import io.memtrace.agent.hook.HookThreadState;
import java.io.IOException;
import java.io.InputStream;

/**
 * Holds the agent's copy of {@code cuda-probe}'s accounting for one copy of JCuda. Those classes
 * link against JCuda, so they cannot come from the boot class path like the rest of the agent.
 */
final class AccountingLoader extends ClassLoader {
  private static final String PACKAGE = Memtrace.class.getPackageName().concat(".cuda.internal.");

  /** Kept in a class of JCuda's, so that an application that is unloaded takes it along. */
  private static final ClassValue<AccountingLoader> BY_POINTER_CLASS =
      new ClassValue<>() {
        @Override
        protected AccountingLoader computeValue(Class<?> pointer) {
          return new AccountingLoader(pointer.getClassLoader());
        }
      };

  static {
    registerAsParallelCapable();
  }

  private AccountingLoader(ClassLoader jcuda) {
    super("memtrace", jcuda);
  }

  /** The class file of one of the accounting's classes. */
  static byte[] classFile(String simpleName) throws IOException {
    String resource = PACKAGE.replace('.', '/') + simpleName + ".class";
    try (InputStream in = ClassLoader.getSystemResourceAsStream(resource)) {
      if (in == null) {
        throw new IOException("the agent's jar has no " + resource);
      }
      return in.readAllBytes();
    }
  }

  /**
   * One of the accounting's classes, linked against the JCuda that a loader sees. It asks the JVM,
   * which remembers the class and, unlike a loader's lock, never unmounts a virtual thread.
   */
  static Class<?> load(ClassLoader jcuda, String simpleName) throws ClassNotFoundException {
    ClassLoader loader = BY_POINTER_CLASS.get(Class.forName("jcuda.Pointer", false, jcuda));
    return Class.forName(PACKAGE.concat(simpleName), false, loader);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // The package below it needs no JCuda, and is one for the whole process.
    if (!name.startsWith(PACKAGE) || name.indexOf('.', PACKAGE.length()) >= 0) {
      return Class.forName(name, false, name.startsWith("jcuda.") ? getParent() : null);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name);
    }
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    HookThreadState thread = HookThreadState.beginToolWork();
    try {
      byte[] bytes = classFile(name.substring(PACKAGE.length()));
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException unreadable) {
      throw new ClassNotFoundException(name, unreadable);
    } finally {
      // With no call, which could overflow and leave the thread unreported for good.
      thread.toolWork--;
      thread.releasePostponed();
    }
  }
}
