package io.memtrace.agent;

import io.memtrace.agent.hook.Notices;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jdk.jfr.Configuration;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/**
 * Records from before {@code main} to the JVM's exit, with allocation stacks and no size limit.
 * Unlike {@code -XX:StartFlightRecording}, it prints nothing.
 */
final class WholeRun {
  private static final int DEFAULT_STACK_DEPTH = 64;
  private static final int STACK_DEPTH = 512;

  private WholeRun() {}

  static void record(
      @Nullable String file, @Nullable String runFolder, Instrumentation instrumentation) {
    deepenStacks(instrumentation);
    try {
      if (runFolder != null) {
        recordForRun(Path.of(runFolder));
        // Only here, since "memtrace run" has the repository should a hook halt or hang.
        LastHook.install(instrumentation);
      }
      if (file != null) {
        Path path = Path.of(file);
        start(Files.isDirectory(path) ? path.resolve(uniqueName() + ".jfr") : path);
      }
    } catch (IOException | RuntimeException failure) {
      Notices.once(
          "this JVM is not recorded: "
              + failure
              + "; check that the folder exists and is writable");
    }
  }

  /** A killed JVM leaves its file empty, so a note beside the file says where the chunks are. */
  private static void recordForRun(Path folder) throws IOException {
    String name = uniqueName();
    start(folder.resolve(name + ".jfr"));
    Files.writeString(
        folder.resolve(name + ".repository"), System.getProperty("jdk.jfr.repository", ""));
  }

  private static String uniqueName() {
    return "memtrace-" + ProcessHandle.current().pid() + "-" + System.currentTimeMillis();
  }

  private static void start(Path file) throws IOException {
    Recording recording = new Recording(settings());
    try {
      recording.setName("memtrace");
      recording.setDestination(file.toAbsolutePath());
      recording.setDumpOnExit(true);
      recording.start();
    } catch (IOException | RuntimeException failure) {
      recording.close();
      throw failure;
    }
  }

  private static Configuration settings() throws IOException {
    try (Reader file =
        new InputStreamReader(
            Objects.requireNonNull(WholeRun.class.getResourceAsStream("stacks.jfc")),
            StandardCharsets.UTF_8)) {
      return Configuration.create(file);
    } catch (ParseException damaged) {
      throw new IOException(damaged);
    }
  }

  /**
   * JFR keeps a stack's innermost 64 frames, which cuts the roots off a flame graph. The supported
   * way to change that from inside starts the MBean server, which a program would notice.
   */
  private static void deepenStacks(Instrumentation instrumentation) {
    if (FlightRecorder.isInitialized()) {
      return;
    }
    try {
      Map<String, Set<Module>> toAgent =
          Map.of("jdk.jfr.internal", Set.of(WholeRun.class.getModule()));
      instrumentation.redefineModule(
          Recording.class.getModule(), Set.of(), toAgent, Map.of(), Set.of(), Map.of());
      Class<?> options = Class.forName("jdk.jfr.internal.Options");
      if (options.getMethod("getStackDepth").invoke(null).equals(DEFAULT_STACK_DEPTH)) {
        options.getMethod("setStackDepth", Integer.class).invoke(null, STACK_DEPTH);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError otherJdk) {
      Notices.once(
          "stacks are cut at 64 frames on this JDK; -XX:FlightRecorderOptions:stackdepth=512 keeps more");
    }
  }
}
