package io.memtrace.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The command as the archive installs it, once it has saved its classes. */
record Launcher(Lab lab, Path home) {
  private static final int PATIENCE_MILLIS = 120_000;
  private static final int POLL_MILLIS = 100;

  /** Installs it in the lab's folder, unless an earlier section has. */
  static Launcher in(Lab lab) throws IOException, InterruptedException {
    Launcher launcher = new Launcher(lab, lab.file("installed"));
    if (!Files.exists(launcher.home)) {
      launcher.install("distribution/src/bin/memtrace", "bin");
      launcher.install("analyzer-cli/target/memtrace.jar", "lib");
      launcher.install("distribution/target/pipeline.jfr", "examples");
      launcher.saveClasses();
    }
    return launcher;
  }

  /** The seconds that a command takes, with the script's own work and the JVM's start. */
  double seconds(Object... arguments) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder("sh", home.resolve("bin/memtrace").toString());
    Stream.of(arguments).map(String::valueOf).forEach(builder.command()::add);
    builder.environment().put("JAVA_HOME", lab.home().toString());
    builder.environment().put("XDG_CACHE_HOME", home.toString());
    return Lab.run(builder).succeeded().seconds();
  }

  private void install(String file, String folder) throws IOException {
    Path source = Path.of(file);
    Files.copy(source, Files.createDirectories(home.resolve(folder)).resolve(source.getFileName()));
  }

  /** The second start saves them, in the background. */
  private void saveClasses() throws IOException, InterruptedException {
    seconds("--version");
    seconds("--version");
    for (int waited = 0; !hasClasses(); waited += POLL_MILLIS) {
      if (waited > PATIENCE_MILLIS) {
        throw new IllegalStateException("the launcher saved no classes in " + home);
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private boolean hasClasses() throws IOException {
    try (Stream<Path> folders = Files.list(home.resolve("memtrace"))) {
      return folders.anyMatch(folder -> Files.exists(folder.resolve("classes.jsa")));
    }
  }
}
