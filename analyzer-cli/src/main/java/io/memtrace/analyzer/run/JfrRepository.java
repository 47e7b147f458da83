package io.memtrace.analyzer.run;

import io.memtrace.analyzer.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The folder in which JFR keeps a JVM's chunks until an orderly exit.
 *
 * @param temporary whether it is in the temporary folder by default, and not by the user's choice
 */
public record JfrRepository(Path folder, boolean temporary) {
  private static final int METADATA_OFFSET_AT = 24;
  private static final int STATE_AT = 64;

  /** Less than JFR needs to finish a chunk. */
  private static final long FULL = 1 << 20;

  /** Whether JFR finished every chunk, as it does in a crash and cannot in a kill. */
  public boolean isFinished() {
    return chunks().stream()
        .map(JfrRepository::header)
        .allMatch(header -> header.getLong(METADATA_OFFSET_AT) != 0 && header.get(STATE_AT) == 0);
  }

  public boolean isOnAFullDisk() {
    return folder.toFile().getTotalSpace() > 0 && folder.toFile().getUsableSpace() < FULL;
  }

  /** Returns false if it is still there. */
  public boolean delete() {
    chunks().forEach(chunk -> chunk.toFile().delete());
    return folder.toFile().delete();
  }

  long size() {
    return chunks().stream().mapToLong(chunk -> chunk.toFile().length()).sum();
  }

  /** None until JFR has first flushed, which takes about a second. */
  List<Path> readableChunks() {
    List<Path> chunks = chunks().stream().filter(chunk -> chunk.toFile().length() > 0).toList();
    boolean flushed =
        chunks.stream().anyMatch(chunk -> header(chunk).getLong(METADATA_OFFSET_AT) != 0);
    return flushed ? chunks : List.of();
  }

  private List<Path> chunks() {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(chunk -> chunk.toString().endsWith(".jfr")).sorted().toList();
    } catch (NoSuchFileException exitedMeanwhile) {
      return List.of();
    } catch (IOException failure) {
      throw new DataException("cannot read the JFR repository " + folder, failure);
    }
  }

  /** What is not there reads as zeros. */
  private static ByteBuffer header(Path chunk) {
    try (InputStream in = Files.newInputStream(chunk)) {
      return ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(STATE_AT + 1), STATE_AT + 1));
    } catch (IOException gone) {
      return ByteBuffer.allocate(STATE_AT + 1);
    }
  }
}
