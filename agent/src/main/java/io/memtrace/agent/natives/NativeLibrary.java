package io.memtrace.agent.natives;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks the C library from the agent's jar, loads it and starts it.
 *
 * <p>It does not call {@code System.load}. From JDK 24 on, that prints a warning and then enables
 * native access for the whole class path, upon which Netty, for one, picks another allocator. It
 * still obeys {@code --illegal-native-access=deny}.
 */
final class NativeLibrary {
  private static final Module AGENT = NativeLibrary.class.getModule();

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
        load(file, instrumentation);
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
    if (!NativeTracker.start()) {
      throw new Unavailable(Unavailable.NOT_LOADED, "its library cannot start in this process");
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
        || (Boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(AGENT)) {
      return;
    }
    open("jdk.internal.module", instrumentation);
    Object mode =
        Class.forName("jdk.internal.module.ModuleBootstrap")
            .getMethod("illegalNativeAccess")
            .invoke(null);
    if (mode.toString().equals("DENY")) {
      throw new Unavailable(
          Unavailable.DENIED,
          "this JVM denies native access; allow it with --enable-native-access=ALL-UNNAMED");
    }
  }

  private static void load(File file, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    open("java.lang", instrumentation);
    Method load = ClassLoader.class.getDeclaredMethod("loadLibrary", Class.class, File.class);
    load.setAccessible(true);
    load.invoke(null, NativeTracker.class, file);
  }

  private static void open(String jdkPackage, Instrumentation instrumentation) {
    Map<String, Set<Module>> toAgent = Map.of(jdkPackage, Set.of(AGENT));
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(), Map.of(), toAgent, Set.of(), Map.of());
  }
}
