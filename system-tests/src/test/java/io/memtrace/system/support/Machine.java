package io.memtrace.system.support;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** What some tests need of the machine beside a JDK. */
public final class Machine {
  private Machine() {}

  /** Skips the calling test unless something is there. In CI it must be. */
  public static void require(boolean present, String what) {
    if (present) {
      return;
    }
    if ("true".equals(System.getenv("CI"))) {
      throw new AssertionError("CI must not skip these tests, which need " + what);
    }
    // Maven shows no reason, and does not even count a class that is skipped as a whole.
    System.err.println("Skipped: these tests need " + what);
    abort("these tests need " + what);
  }

  /** Whether the build could compile the agent's native library. */
  public static boolean hasNativeLibrary() {
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    String library = "agent/target/classes/io/memtrace/agent/natives/libmemtrace-%s.so";
    return OS.LINUX.isCurrentOs() && Files.exists(Jvm.projectFile(library.formatted(processor)));
  }

  public static void requireNativeLibrary() {
    require(hasNativeLibrary(), "the agent's native library, and so Linux and a C compiler");
  }

  /** Looks for a program on the PATH. */
  public static Optional<Path> find(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  public static boolean has(String program) {
    return find(program).isPresent();
  }
}
