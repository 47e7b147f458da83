package io.memtrace.cuda.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the program uses JCuda over a real driver, without initialising any of JCuda.
 *
 * <p>Simply trying would take tens of milliseconds, unpack a library and make newer JDKs print a
 * warning. With no driver it would also turn the program's own {@code UnsatisfiedLinkError} into a
 * {@code NoClassDefFoundError}.
 */
final class DriverPresence {
  private final @Nullable Class<?> jcuda = findJcuda();

  /** The size of the process's libraries when its mappings last showed no driver. */
  private volatile @Nullable String searched;

  boolean isInUse() {
    return jcuda != null && hasLoadedAnApi(jcuda.getClassLoader()) && hasDriver();
  }

  private static @Nullable Class<?> findJcuda() {
    try {
      return Class.forName("jcuda.Pointer", false, DriverPresence.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError noJcuda) {
      return null;
    }
  }

  /** A loader defines a package with its first class. The boot loader cannot be asked. */
  private static boolean hasLoadedAnApi(@Nullable ClassLoader loader) {
    return loader == null
        || loader.getDefinedPackage("jcuda.driver") != null
        || loader.getDefinedPackage("jcuda.runtime") != null;
  }

  private boolean hasDriver() {
    try {
      // The mappings of a large process take milliseconds to list, so wait for a change.
      String libraries = sizeOfLibraries();
      if (libraries != null && libraries.equals(searched)) {
        return false;
      }
      if (read("/proc/self/maps").contains("/libcuda.so")) {
        return true;
      }
      searched = libraries;
      return false;
    } catch (IOException notLinux) {
      String windows = System.getenv("SystemRoot");
      return windows != null && new File(windows, "System32/nvcuda.dll").exists();
    }
  }

  private static @Nullable String sizeOfLibraries() throws IOException {
    String status = read("/proc/self/status");
    int start = status.indexOf("VmLib:");
    return start < 0 ? null : status.substring(start, status.indexOf('\n', start));
  }

  /** Not through a channel, which fails on an interrupted thread. */
  private static String read(String file) throws IOException {
    try (InputStream text = new FileInputStream(file)) {
      return new String(text.readAllBytes(), ISO_8859_1);
    }
  }
}
