package io.memtrace.agent;

import io.memtrace.agent.hook.JdkInternals;
import io.memtrace.agent.hook.Notices;
import io.memtrace.agent.hook.OwnThread;
import java.io.File;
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
import jdk.jfr.Configuration;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/**
 * Records from before {@code main} to the JVM's exit, with allocation stacks, as far as the disk
 * allows. Unlike {@code -XX:StartFlightRecording}, it prints nothing.
 */
final class WholeRun {
  private static final int DEFAULT_STACK_DEPTH = 64;
  private static final int STACK_DEPTH = 512;

  private final Instrumentation instrumentation;
  private final EarlyProperties properties;

  /** The folder that the user chose for JFR's repository. */
  private final @Nullable File chosenBase;

  private WholeRun(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    properties = new EarlyProperties(instrumentation);
    deepenStacks();
    chosenBase = chosenBase();
  }

  static void record(
      @Nullable String file, @Nullable String runFolder, Instrumentation instrumentation) {
    WholeRun run = new WholeRun(instrumentation);
    try {
      if (runFolder != null) {
        run.recordInto(Path.of(runFolder));
      }
      if (file != null) {
        Path path = Path.of(file);
        run.start(Files.isDirectory(path) ? path.resolve(uniqueName() + ".jfr") : path, null);
      }
    } catch (IOException | RuntimeException failure) {
      Notices.once(
          "this JVM is not recorded: "
              + failure
              + "; check that the folder exists, is writable and has room");
    } finally {
      run.properties.reopen();
    }
    Runtime.getRuntime()
        .addShutdownHook(new Thread(run.properties::tellOfIgnored, "memtrace exit"));
  }

  /**
   * A killed JVM leaves its file empty, so a note beside the file says where the chunks are, and
   * whether the user chose that place.
   */
  private void recordInto(Path runFolder) throws IOException {
    String name = uniqueName();
    Recording recording =
        start(runFolder.resolve(name + ".jfr"), runFolder.resolve(name + ".short").toFile());
    Files.writeString(
        runFolder.resolve(name + ".repository"),
        (chosenBase == null ? "temporary " : "chosen ") + repository());
    // Only here, since "memtrace run" has the repository should a hook halt or hang.
    LastHook.install(instrumentation, recording);
  }

  private static String uniqueName() {
    return "memtrace-" + ProcessHandle.current().pid() + "-" + System.currentTimeMillis();
  }

  private static File repository() {
    return new File(System.getProperty("jdk.jfr.repository", ""));
  }

  private Recording start(Path file, @Nullable File markIfCutBack) throws IOException {
    DiskLimit.requireRoomIn(
        chosenBase == null ? new File(System.getProperty("java.io.tmpdir")) : chosenBase);
    Map<String, String> light = settings("light.jfc").getSettings();
    Recording recording = new Recording(settings("stacks.jfc"));
    try {
      recording.setName("memtrace");
      recording.setDestination(file.toAbsolutePath());
      recording.setDumpOnExit(true);
      recording.start();
    } catch (IOException | RuntimeException failure) {
      recording.close();
      throw failure;
    }
    DiskLimit limit =
        new DiskLimit(
            recording, repository(), file.toAbsolutePath().toFile(), light, markIfCutBack);
    OwnThread.create("memtrace recording", () -> watch(limit)).start();
    return recording;
  }

  private void watch(DiskLimit limit) {
    while (true) {
      long pauseMillis = 1000;
      try {
        pauseMillis = limit.enforce();
        properties.tellOfIgnored();
      } catch (IOException | RuntimeException | VirtualMachineError exitingOrOutOfHeap) {
        // The next look may do better, and the program's handler must not hear of it.
      }
      try {
        Thread.sleep(pauseMillis);
      } catch (InterruptedException | VirtualMachineError notMeantForIt) {
        // It looks again the sooner.
      }
    }
  }

  private static Configuration settings(String name) throws IOException {
    try (Reader file =
        new InputStreamReader(
            Objects.requireNonNull(WholeRun.class.getResourceAsStream(name)),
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
  private void deepenStacks() {
    if (FlightRecorder.isInitialized()) {
      return;
    }
    try {
      Class<?> options = jfrInternal("Options");
      if (options.getMethod("getStackDepth").invoke(null).equals(DEFAULT_STACK_DEPTH)) {
        options.getMethod("setStackDepth", Integer.class).invoke(null, STACK_DEPTH);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError otherJdk) {
      Notices.once(
          "stacks are cut at 64 frames on this JDK; -XX:FlightRecorderOptions:stackdepth=512 keeps more");
    }
  }

  private @Nullable File chosenBase() {
    try {
      Class<?> type = jfrInternal("Repository");
      Object repository = type.getMethod("getRepository").invoke(null);
      Object base = type.getMethod("getBaseLocation").invoke(repository);
      return base == null ? null : new File(base.toString());
    } catch (ReflectiveOperationException | RuntimeException | LinkageError otherJdk) {
      // Taken for the user's, it is never deleted.
      return new File(System.getProperty("java.io.tmpdir"));
    }
  }

  private Class<?> jfrInternal(String name) throws ClassNotFoundException {
    return JdkInternals.open(instrumentation, "jdk.jfr.internal." + name);
  }
}
