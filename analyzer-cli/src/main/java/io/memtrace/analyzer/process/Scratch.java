package io.memtrace.analyzer.process;

import io.memtrace.analyzer.DataException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A temporary folder that goes when it is closed or memtrace is interrupted, unless it is kept. */
public final class Scratch implements AutoCloseable {
  private static final Duration UNMAPPING = Duration.ofSeconds(1);

  private final Path path;
  private volatile boolean kept;

  /** Makes one in the system's temporary folder. */
  public Scratch(String prefix) {
    this(Path.of(System.getProperty("java.io.tmpdir")), prefix);
  }

  public Scratch(Path parent, String prefix) {
    try {
      path = Files.createTempDirectory(parent.toAbsolutePath(), prefix);
    } catch (IOException failure) {
      throw new DataException("cannot make a temporary folder in " + parent, failure);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::closeAtExit));
  }

  /** Whether a copy of these files would leave the system's temporary folder as much again. */
  public static boolean hasRoomFor(List<Path> files) {
    long size = files.stream().mapToLong(file -> file.toFile().length()).sum();
    return new File(System.getProperty("java.io.tmpdir")).getUsableSpace() > 2 * size;
  }

  public Path path() {
    return path;
  }

  public void keep() {
    kept = true;
  }

  @Override
  public void close() {
    if (!kept) {
      delete();
    }
  }

  /** Windows deletes no file that is mapped, and only a collection unmaps a recording. */
  private void closeAtExit() {
    close();
    if (Platform.WINDOWS && !kept && Files.exists(path)) {
      System.gc();
      Polling.until(UNMAPPING, this::delete);
    }
  }

  /** Returns whether it is gone. */
  private boolean delete() {
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException gone) {
      // It was closed before.
    }
    return !Files.exists(path);
  }
}
