package io.memtrace.analyzer.process;

import io.memtrace.analyzer.DataException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A temporary folder that goes when it is closed or memtrace is interrupted, unless it is kept. */
public final class Scratch implements AutoCloseable {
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
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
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
    if (kept) {
      return;
    }
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException gone) {
      // It was closed before.
    }
  }
}
