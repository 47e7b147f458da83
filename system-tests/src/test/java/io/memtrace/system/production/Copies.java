package io.memtrace.system.production;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import jdk.jfr.Recording;

/** Loads copies of the library as two web applications would, and records them. */
public final class Copies {
  private Copies() {}

  /** Each copy holds 100 bytes times its number, under the same ids but a label of its own. */
  public static final class Application implements IntConsumer {
    @Override
    public void accept(int number) {
      try (Scope scope = Memtrace.scope("application " + number)) {
        Memtrace.allocated(Space.HOST, 100L * number);
      }
    }
  }

  /** Takes the library's jar, and the file to write. */
  public static void main(String[] arguments) throws Exception {
    IntConsumer first = load(Path.of(arguments[0]));
    first.accept(1);
    try (Recording recording = new Recording()) {
      recording.start();
      IntConsumer second = load(Path.of(arguments[0]));
      for (int i = 0; i < 10; i++) {
        first.accept(1);
        second.accept(2);
      }
      recording.dump(Path.of(arguments[1]));
    }
  }

  static IntConsumer load(Path library) throws Exception {
    URL[] path = {
      library.toUri().toURL(), Copies.class.getProtectionDomain().getCodeSource().getLocation()
    };
    ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
    Class<?> type = loader.loadClass(Copies.class.getName() + "$Application");
    return (IntConsumer) type.getConstructor().newInstance();
  }
}
