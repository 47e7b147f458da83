package io.memtrace.spark;

import io.memtrace.analyzer.fleet.Skipped;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;

/** One task's files, on the executor's own disk, where the analyzer can map them. */
final class LocalCopies implements Closeable {
  private final Configuration hadoop;
  private final boolean lastAttempt;
  private final Map<HadoopFile, Path> copies = new HashMap<>();
  private final List<Skipped> skipped = new ArrayList<>();

  /** Before the last attempt, a failure that may pass ends the task, so that Spark retries it. */
  LocalCopies(Configuration hadoop, boolean lastAttempt) {
    this.hadoop = hadoop;
    this.lastAttempt = lastAttempt;
  }

  /** Gives the copies of these files by name, and deletes all others. */
  Map<String, Path> switchTo(List<HadoopFile> files) throws IOException {
    for (HadoopFile held : List.copyOf(copies.keySet())) {
      if (!files.contains(held)) {
        delete(held);
      }
    }
    Map<String, Path> local = new HashMap<>();
    for (HadoopFile file : files) {
      if (copies.containsKey(file) || fetch(file)) {
        local.put(file.name(), Objects.requireNonNull(copies.get(file)));
      }
    }
    return local;
  }

  /** The files that could not be copied. */
  List<Skipped> skipped() {
    return List.copyOf(skipped);
  }

  @Override
  public void close() throws IOException {
    switchTo(List.of());
  }

  private boolean fetch(HadoopFile file) throws IOException {
    Path copy = Files.createTempFile("memtrace", ".tmp");
    copies.put(file, copy);
    try {
      // Hadoop lists a named pipe as an empty file, and opening it would wait for ever.
      if (file.bytes() != 0) {
        download(new org.apache.hadoop.fs.Path(file.uri()), copy);
      }
      return true;
    } catch (IOException e) {
      Refusal refusal = new Refusal(file.name(), e);
      if (!refusal.isFinal() && !lastAttempt) {
        throw new IOException("cannot copy " + file.name() + " to " + copy, e);
      }
      delete(file);
      skipped.add(refusal.asSkipped());
      return false;
    }
  }

  private void download(org.apache.hadoop.fs.Path from, Path to) throws IOException {
    try (InputStream in = HadoopFile.systemOf(from, hadoop).open(from);
        OutputStream out = Files.newOutputStream(to)) {
      in.transferTo(out);
    }
  }

  private void delete(HadoopFile file) throws IOException {
    Files.delete(Objects.requireNonNull(copies.remove(file)));
  }
}
