package io.memtrace.system.walks;

import static io.memtrace.system.walks.Witness.in;
import static io.memtrace.system.walks.Witness.saw;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.memtrace.system.natives.Calls;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Allocates from code that the JVM unloads, redefines or stops running compiled. It is an agent
 * too.
 */
public final class ChangingCode {
  private static Instrumentation instrumentation;

  private ChangingCode() {}

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  /** Loaded anew by a loader of its own. */
  public static final class Plugin implements Consumer<String> {
    @Override
    public void accept(String scope) {
      saw(scope, Calls.malloc(6007));
    }
  }

  private static final class PluginLoader extends ClassLoader {
    Class<?> define(byte[] code) {
      return defineClass(null, code, 0, code.length);
    }
  }

  /** Each class is unloaded at once. If it is to be named, a checkpoint comes first. */
  static void unload(String scope, boolean named) throws Exception {
    WeakReference<Class<?>> type = usePlugin(scope, named);
    while (!type.refersTo(null)) {
      System.gc();
    }
  }

  @SuppressWarnings("unchecked")
  private static WeakReference<Class<?>> usePlugin(String scope, boolean named) throws Exception {
    Class<?> type = new PluginLoader().define(codeOf(Plugin.class));
    Consumer<String> plugin = (Consumer<String>) type.getConstructor().newInstance();
    in(scope, () -> plugin.accept(scope));
    if (named) {
      WalkedProgram.writeCheckpoint();
    }
    return new WeakReference<>(type);
  }

  private static final class MallocingLoader extends ClassLoader {
    @Override
    protected Class<?> findClass(String name) {
      Calls.malloc(11);
      return Object.class;
    }
  }

  static void loadClasses() {
    File missing = new File("Missing.class");
    in("look-up", missing::exists);
    in("look-up", missing::exists);
    in("load-class", () -> new MallocingLoader().loadClass("Missing"));
    in("load-class", () -> new MallocingLoader().loadClass("Missing"));
  }

  private static final class Redefined {
    static String run(String scope, Witness.Step first) throws Throwable {
      first.run();
      saw(scope, Calls.malloc(7001));
      return "version 1";
    }
  }

  static void redefine() throws IOException {
    String old = new String(codeOf(Redefined.class), ISO_8859_1);
    ClassDefinition next =
        new ClassDefinition(
            Redefined.class, old.replace("version 1", "version 2").getBytes(ISO_8859_1));
    in("obsolete", () -> Redefined.run("obsolete", () -> instrumentation.redefineClasses(next)));
    in("redefined", () -> Redefined.run("redefined", () -> {}));
  }

  private static class Shape {
    int sides() {
      return 0;
    }
  }

  private static final class Square extends Shape {
    @Override
    int sides() {
      return 4;
    }
  }

  /** Loading the first subclass makes the JVM throw away the compiled code of a running method. */
  static void deoptimize() {
    for (int turn = 0; turn <= 20_000; turn++) {
      hot(new Shape(), turn == 20_000);
    }
  }

  private static int hot(Shape shape, boolean last) {
    if (last) {
      loadSubclassAndAllocate();
    }
    return shape.sides();
  }

  private static void loadSubclassAndAllocate() {
    in("load", () -> Class.forName(Square.class.getName()));
    in("deoptimized", () -> saw("deoptimized", Calls.malloc(8009)));
    for (int round = 0; round < 2; round++) {
      in(
          "deoptimized-buffer",
          () -> saw("deoptimized-buffer", WalkedProgram.keep(ByteBuffer.allocateDirect(9001))));
      WalkedProgram.writeCheckpoint();
    }
  }

  private static byte[] codeOf(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }
}
