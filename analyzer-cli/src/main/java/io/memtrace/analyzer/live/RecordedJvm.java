package io.memtrace.analyzer.live;

import io.memtrace.analyzer.DataException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * One JVM of a {@code memtrace run}.
 *
 * @param file {@code memtrace-PID-MILLIS.jfr}, which the JVM fills as it exits. The agent writes
 *     the name of JFR's repository beside it, in a file that ends in {@code .repository}.
 */
public record RecordedJvm(Path file, long pid, Instant started) {
  /** Where a chunk's header points to its metadata. */
  private static final int METADATA_OFFSET_AT = 24;

  static RecordedJvm of(Path file) {
    String[] parts = file.getFileName().toString().split("[-.]", -1);
    return new RecordedJvm(
        file, Long.parseLong(parts[1]), Instant.ofEpochMilli(Long.parseLong(parts[2])));
  }

  /** Whether it has yet to end. A younger process with its number is not it. */
  public boolean isRunning() {
    return ProcessHandle.of(pid)
        .filter(ProcFiles::isRunning)
        .filter(
            process ->
                !process.info().startInstant().orElse(started).isAfter(started.plusSeconds(2)))
        .isPresent();
  }

  /** The files that hold its recording: the one that it wrote, or else its repository's chunks. */
  public List<Path> pieces() {
    List<Path> chunks = chunks();
    long inRepository = chunks.stream().mapToLong(chunk -> chunk.toFile().length()).sum();
    long written = file.toFile().length();
    return written > 0 && written >= inRepository ? List.of(file) : chunks;
  }

  /** Whether there is anything to read. JFR first makes a chunk readable after about a second. */
  public boolean hasFlushed() {
    List<Path> pieces = pieces();
    if (pieces.isEmpty()) {
      return false;
    }
    try (RandomAccessFile first = new RandomAccessFile(pieces.get(0).toFile(), "r")) {
      first.seek(METADATA_OFFSET_AT);
      return first.readLong() != 0;
    } catch (IOException cutShort) {
      return false;
    }
  }

  private List<Path> chunks() {
    Path note = file.resolveSibling(file.getFileName().toString().replace(".jfr", ".repository"));
    try {
      String repository = Files.readString(note);
      if (repository.isEmpty()) {
        return List.of();
      }
      try (Stream<Path> files = Files.list(Path.of(repository))) {
        return files
            .filter(chunk -> chunk.toString().endsWith(".jfr") && chunk.toFile().length() > 0)
            .sorted()
            .toList();
      }
    } catch (NoSuchFileException cleanExit) {
      return List.of();
    } catch (IOException failure) {
      throw new DataException("cannot read the JFR repository that " + note + " names", failure);
    }
  }
}
