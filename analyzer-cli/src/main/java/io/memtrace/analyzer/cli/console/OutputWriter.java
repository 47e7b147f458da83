package io.memtrace.analyzer.cli.console;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Writes a result to a stream, or to a file that is replaced only on success. */
public final class OutputWriter {
  /** Something that writes a result. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** The other end of the pipe was closed, as {@code head} does. That needs no message. */
  public static final class ReaderLeft extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int BUFFER = 1 << 16;

  private OutputWriter() {}

  public static void toFileOrStream(
      @Nullable Path file, List<Path> inputs, OutputStream stream, Content content) {
    if (file == null) {
      toStream(stream, content);
    } else {
      toFile(file, inputs, content);
    }
  }

  public static void toStream(OutputStream stream, Content content) {
    try {
      write(stream, content);
    } catch (IOException e) {
      if (Objects.equals(e.getMessage(), brokenPipeMessage())) {
        throw new ReaderLeft();
      }
      throw new DataException("cannot write the output", e);
    }
  }

  /** Java tells that error only by its text, which is in the user's language. */
  private static @Nullable String brokenPipeMessage() {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return "";
    } catch (IOException broken) {
      return broken.getMessage();
    }
  }

  public static void toFile(Path file, List<Path> inputs, Content content) {
    try {
      if (!Files.exists(file)) {
        replace(file, content);
        return;
      }
      for (Path input : inputs) {
        if (Files.exists(input) && Files.isSameFile(file, input)) {
          throw new UsageException(
              file + " is an input, so it is not overwritten. Choose another -o");
        }
      }
      if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), content);
      } else {
        try (OutputStream device = Files.newOutputStream(file)) {
          write(device, content);
        }
      }
    } catch (IOException e) {
      throw new DataException("cannot write " + file, e);
    }
  }

  /** Not {@code createTempFile}, whose file only its owner could read. */
  private static void replace(Path file, Content content) throws IOException {
    Path draft =
        file.resolveSibling(
            ".memtrace-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    draft.toFile().deleteOnExit();
    try {
      try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
        if (Files.exists(file)
            && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
        write(out, content);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void write(OutputStream target, Content content) throws IOException {
    OutputStream out = new BufferedOutputStream(target, BUFFER);
    try {
      content.writeTo(out);
    } catch (UncheckedIOException fromAListener) {
      throw fromAListener.getCause();
    }
    out.flush();
  }
}
