package io.memtrace.system.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the programs that some tests need beside the JDK. */
public final class Installed {
  private Installed() {}

  /** Skips the test if the program is not on the PATH, or in CI fails it. */
  public static String require(String name) {
    Optional<Path> found =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isEmpty()) {
      assertThat(System.getenv("CI")).as("CI needs %s on the PATH", name).isNotEqualTo("true");
      abort(name + " is not on the PATH");
    }
    return found.orElseThrow().toString();
  }
}
