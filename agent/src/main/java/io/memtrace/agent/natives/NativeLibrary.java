package io.memtrace.agent.natives;

import io.memtrace.agent.hook.JdkInternals;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks the C library from the agent's jar, and loads it.
 *
 * <p>It does not call {@code System.load}. From JDK 24 on, that prints a warning and then enables
 * native access for the whole class path, upon which Netty, for one, picks another allocator. It
 * still obeys {@code --illegal-native-access=deny}.
 */
final class NativeLibrary {
  /** The JDK loads a file by its canonical path, which would lead out of the private folder. */
  @SuppressWarnings("serial")
  private static final class UnresolvedFile extends File {
    UnresolvedFile(Path path) {
      super(path.toString());
    }

    @Override
    public String getCanonicalPath() {
      return getPath();
    }
  }

  private NativeLibrary() {}

  static void load(@Nullable String unpackInto, Instrumentation instrumentation)
      throws Unavailable {
    String name = fileName();
    String parent = unpackInto != null ? unpackInto : System.getProperty("java.io.tmpdir");
    try (InputStream packed = NativeLibrary.class.getResourceAsStream(name)) {
      if (packed == null) {
        throw new Unavailable(
            Unavailable.NOT_BUILT,
            "this jar lacks " + name + "; use a released agent, or build it with a C compiler");
      }
      requireNativeAccess(instrumentation);
      try (PrivateFolder folder = PrivateFolder.createIn(Path.of(parent))) {
        File file = new UnresolvedFile(folder.path().resolve(name));
        try (OutputStream out = new FileOutputStream(file)) {
          packed.transferTo(out);
        }
        JdkInternals.method(
                instrumentation, "java.lang.ClassLoader", "loadLibrary", Class.class, File.class)
            .invoke(null, NativeTracker.class, file);
      }
    } catch (IOException | ReflectiveOperationException | RuntimeException failed) {
      Throwable cause = failed instanceof InvocationTargetException ? failed.getCause() : failed;
      throw new Unavailable(
          Unavailable.NOT_LOADED,
          "its library cannot be loaded from "
              + parent
              + "; give the agent unpack=FOLDER, with one that is writable and not mounted noexec ("
              + cause
              + ")");
    }
  }

  private static String fileName() throws Unavailable {
    String system = System.getProperty("os.name");
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    if (!system.equals("Linux") || !(processor.equals("x86_64") || processor.equals("aarch64"))) {
      throw new Unavailable(
          Unavailable.SYSTEM,
          "that needs Linux on x86-64 or aarch64, and this is "
              + system
              + " on "
              + processor
              + "; native=off leaves this message out");
    }
    return "libmemtrace-" + processor + ".so";
  }

  private static void requireNativeAccess(Instrumentation instrumentation)
      throws ReflectiveOperationException, Unavailable {
    if (Runtime.version().feature() < 24
        || (Boolean)
            Module.class
                .getMethod("isNativeAccessEnabled")
                .invoke(NativeLibrary.class.getModule())) {
      return;
    }
    Object mode =
        JdkInternals.method(
                instrumentation, "jdk.internal.module.ModuleBootstrap", "illegalNativeAccess")
            .invoke(null);
    if (mode.toString().equals("DENY")) {
      throw new Unavailable(
          Unavailable.DENIED,
          "this JVM denies native access; allow it with --enable-native-access=ALL-UNNAMED");
    }
  }
}
