package io.memtrace.cuda.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Tells whether the program uses JCuda over a real driver, without initialising any of JCuda.
 *
 * <p>Simply trying would take tens of milliseconds, unpack a library and make newer JDKs print a
 * warning. With no driver it would also turn the program's own {@code UnsatisfiedLinkError} into a
 * {@code NoClassDefFoundError}.
 */
final class DriverPresence {
  /** Less than it takes to load JCuda's library or to start a driver, so no reading is lost. */
  private static final long PAUSE_NANOS = 2_000_000;

  private static final File MAPS = new File("/proc/self/maps");

  private final boolean hasJcuda;
  private final ClassLoader loader;
  private volatile long nextLook = System.nanoTime();

  DriverPresence() {
    Class<?> pointer = null;
    try {
      pointer = Class.forName("jcuda.Pointer", false, DriverPresence.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError noJcuda) {
      // The readings are absent.
    }
    hasJcuda = pointer != null;
    loader = pointer == null ? ClassLoader.getSystemClassLoader() : pointer.getClassLoader();
  }

  boolean isInUse() {
    if (!hasJcuda || !hasLoadedAnApi() || System.nanoTime() - nextLook < 0) {
      return false;
    }
    if (hasDriver()) {
      return true;
    }
    nextLook = System.nanoTime() + PAUSE_NANOS;
    return false;
  }

  /** A loader defines a package with its first class. The boot loader cannot be asked. */
  private boolean hasLoadedAnApi() {
    return loader == null
        || loader.getDefinedPackage("jcuda.driver") != null
        || loader.getDefinedPackage("jcuda.runtime") != null;
  }

  private static boolean hasDriver() {
    try (InputStream maps = new FileInputStream(MAPS)) {
      return new String(maps.readAllBytes(), ISO_8859_1).contains("/libcuda.so");
    } catch (IOException notLinux) {
      String windows = System.getenv("SystemRoot");
      return windows != null && new File(windows, "System32/nvcuda.dll").exists();
    }
  }
}
