package io.memtrace.analyzer.run;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.process.ProcFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One JVM of a {@code memtrace run}.
 *
 * @param file {@code memtrace-PID-MILLIS.jfr}, which the JVM fills as it exits. The agent writes
 *     the name of JFR's repository beside it, in a file that ends in {@code .repository}.
 */
public record RecordedJvm(Path file, long pid, Instant started) {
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

  /** Whether it wrote its file, as it does unless it is killed, halts or crashes. */
  public boolean wroteItsFile() {
    long written = file.toFile().length();
    return written > 0 && written >= repository().map(JfrRepository::size).orElse(0L);
  }

  /** Whether the agent cut its recording back for want of disk space. */
  public boolean ranShortOfDisk() {
    return Files.exists(sibling(".short"));
  }

  /** The files that hold its recording: the one that it wrote, or else its repository's chunks. */
  public List<Path> pieces() {
    return wroteItsFile()
        ? List.of(file)
        : repository().map(JfrRepository::readableChunks).orElse(List.of());
  }

  /** Its repository, which is gone after an orderly exit. */
  public Optional<JfrRepository> repository() {
    Path note = sibling(".repository");
    try {
      String[] words = Files.readString(note).split(" ", 2);
      return words.length == 2 && !words[1].isEmpty() && Files.isDirectory(Path.of(words[1]))
          ? Optional.of(new JfrRepository(Path.of(words[1]), words[0].equals("temporary")))
          : Optional.empty();
    } catch (NoSuchFileException notWritten) {
      return Optional.empty();
    } catch (IOException failure) {
      throw new DataException("cannot read " + note, failure);
    }
  }

  private Path sibling(String ending) {
    return file.resolveSibling(file.getFileName().toString().replace(".jfr", ending));
  }
}
