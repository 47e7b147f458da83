package io.memtrace.system.agent;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a main class in child loaders, as an application server does. Its arguments are the class,
 * then {@code open} or {@code strict} and a class path for each loader.
 */
final class Container {
  private Container() {}

  public static void main(String[] args) throws Exception {
    for (int i = 1; i < args.length; i += 2) {
      List<URL> urls = new ArrayList<>();
      for (String entry : args[i + 1].split(File.pathSeparator, -1)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      ClassLoader loader = new ChildFirst(urls.toArray(URL[]::new), args[i].equals("strict"));
      loader
          .loadClass(args[0])
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    }
  }

  /** A strict one, like OSGi's, asks its parent for the JDK's classes only. */
  private static final class ChildFirst extends URLClassLoader {
    private final boolean strict;

    ChildFirst(URL[] urls, boolean strict) {
      super(urls, ClassLoader.getPlatformClassLoader());
      this.strict = strict;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      try {
        return loaded != null ? loaded : findClass(name);
      } catch (ClassNotFoundException notOwn) {
        if (strict && name.startsWith("io.")) {
          throw notOwn;
        }
        return getParent().loadClass(name);
      }
    }
  }
}
