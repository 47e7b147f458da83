package io.memtrace.system.pools;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Runs a program from a class loader of its own, as an application server does. */
final class ChildLoader {
  private ChildLoader() {}

  /** The arguments are its class, its own arguments with commas between, and its class path. */
  public static void main(String[] args) throws Exception {
    WeakReference<ClassLoader> loader = run(args);
    for (int i = 0; i < 200 && !loader.refersTo(null); i++) {
      System.gc();
      Thread.sleep(i);
    }
    System.out.println("collected " + (loader.refersTo(null) ? 1 : 0));
  }

  private static WeakReference<ClassLoader> run(String[] args) throws Exception {
    URL[] path = new URL[args.length - 2];
    for (int i = 0; i < path.length; i++) {
      path[i] = Path.of(args[i + 2]).toUri().toURL();
    }
    try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Method main = loader.loadClass(args[0]).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) args[1].split(",", -1));
      return new WeakReference<>(loader);
    }
  }
}
