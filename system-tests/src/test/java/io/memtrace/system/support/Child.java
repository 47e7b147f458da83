package io.memtrace.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A process that a test started. Closing it kills it. Every wait has a limit. */
public final class Child implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 150));

  private final Process process;
  private final Path out;
  private final Path err;

  private Child(Process process, Path out, Path err) {
    this.process = process;
    this.out = out;
    this.err = err;
  }

  public static Child start(List<String> command, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    return start(builder);
  }

  /** Starts it with this working directory. */
  public static Child startIn(Path folder, List<String> command) {
    return start(new ProcessBuilder(command).directory(folder.toFile()));
  }

  private static Child start(ProcessBuilder builder) {
    try {
      Path out = Files.createTempFile("memtrace-test", ".out");
      Path err = Files.createTempFile("memtrace-test", ".err");
      builder.redirectOutput(out.toFile()).redirectError(err.toFile());
      return new Child(builder.start(), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a command to its end. */
  public static Outcome run(List<String> command) {
    try (Child child = start(command, Map.of())) {
      return child.finish();
    }
  }

  /** Waits until something holds. */
  public static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("gave up waiting for " + what);
      }
      LockSupport.parkNanos(20_000_000);
    }
  }

  public Process process() {
    return process;
  }

  public long pid() {
    return process.pid();
  }

  /** What it has printed on standard output so far. */
  public String output() {
    return read(out);
  }

  /** Waits until the process has printed a text on standard output. */
  public void awaitOutput(String text) {
    await("'" + text + "'", () -> !process.isAlive() || read(out).contains(text));
    if (!read(out).contains(text)) {
      throw new AssertionError("ended without printing '" + text + "': " + finish());
    }
  }

  /** Writes a line to its standard input. */
  public void say(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Closes its standard input and waits for its end. */
  public Outcome finish() {
    try {
      process.getOutputStream().close();
      if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        throw new AssertionError("still running; it printed: " + read(out) + read(err));
      }
      return new Outcome(process.exitValue(), read(out), withoutBuildNotice(read(err)));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Ends it as {@code kill -9} does. */
  public Outcome kill() {
    process.destroyForcibly();
    return finish();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    out.toFile().delete();
    err.toFile().delete();
  }

  /** An agent that was built with no C compiler says so in each run, which no test is about. */
  private static String withoutBuildNotice(String err) {
    return Machine.hasNativeLibrary()
        ? err
        : err.replaceAll("memtrace: native memory is not tracked.*\\R", "");
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
