package io.memtrace.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.TaskContext;

/**
 * The local disk under the scheme "remote:", which only Hadoop can open. It refuses to the driver
 * every file, and to all what has one of a few names.
 */
public final class RemoteFileSystem extends RawLocalFileSystem {
  static final String SCHEME = "remote";

  /** The attempts at which a task opened each file, by its name. */
  static final Map<String, List<Integer>> OPENED = new ConcurrentHashMap<>();

  @Override
  public URI getUri() {
    return URI.create(SCHEME + ":///");
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    if (TaskContext.get() == null) {
      throw new AssertionError("the driver opened " + file);
    }
    String name = file.getName();
    List<Integer> attempts = OPENED.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>());
    attempts.add(TaskContext.get().attemptNumber());
    if (name.startsWith("secret")) {
      throw new AccessControlException("Permission denied\n\tat the.Server");
    }
    if (name.startsWith("down") || (name.startsWith("flaky") && attempts.size() % 2 == 1)) {
      throw new IOException("Connection reset");
    }
    if (name.startsWith("vanishing") && attempts.size() > 1) {
      throw new FileNotFoundException("File does not exist");
    }
    return super.open(file, bufferSize);
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    return switch (folder.getName()) {
      case "secret" -> throw new AccessControlException("Permission denied");
      case "down" -> throw new IOException("Connection reset");
      default -> super.listStatus(folder);
    };
  }
}
