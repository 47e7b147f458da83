package io.memtrace.analyzer.scratch;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.memtrace.analyzer.DataException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** Scratch space on disk that leaves nothing behind, even if the command is killed. */
public final class TemporaryFiles {
  private TemporaryFiles() {}

  public static FileChannel open() {
    try {
      return FileChannel.open(
          Files.createTempFile("memtrace", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public static DataException failure(IOException cause) {
    return new DataException(
        "cannot write a temporary file in "
            + System.getProperty("java.io.tmpdir")
            + " (choose another folder with -Djava.io.tmpdir)",
        cause);
  }
}
