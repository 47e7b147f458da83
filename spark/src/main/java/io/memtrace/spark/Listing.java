package io.memtrace.spark;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.fleet.Skipped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files that the user's names, folders and globs stand for. Making it opens none of them.
 *
 * @param files by their names
 */
record Listing(Map<String, HadoopFile> files, List<Skipped> skipped) {
  static Listing of(List<String> inputs, Configuration hadoop) {
    Listing listing = new Listing(new TreeMap<>(), new ArrayList<>());
    for (String input : inputs) {
      Path path = parse(input);
      try {
        listing.addInput(path, HadoopFile.systemOf(path, hadoop));
      } catch (IOException e) {
        listing.refused(new Refusal(input, e));
      }
    }
    return listing;
  }

  static Path parse(String name) {
    try {
      return new Path(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "'" + name + "' is no path. Write one like /folder or hdfs://HOST/folder");
    }
  }

  /** A name that exists is never taken for a glob. */
  private void addInput(Path input, FileSystem system) throws IOException {
    if (system.exists(input)) {
      add(input.toString(), system.getFileStatus(input), system);
      return;
    }
    FileStatus[] matches = system.globStatus(input);
    if (matches == null || matches.length == 0) {
      skipped.add(new Skipped(input.toString(), "no such file or folder"));
      return;
    }
    for (FileStatus match : matches) {
      add(match.getPath().toString(), match, system);
    }
  }

  private void add(String name, FileStatus status, FileSystem system) {
    if (!status.isDirectory()) {
      files.put(name, new HadoopFile(name, status.getPath().toUri(), status.getLen()));
      return;
    }
    try {
      String prefix = name.isEmpty() || name.endsWith("/") ? name : name + "/";
      for (FileStatus child : system.listStatus(status.getPath())) {
        add(prefix + child.getPath().getName(), child, system);
      }
    } catch (IOException e) {
      refused(new Refusal(name, e));
    }
  }

  /** An outage must not pass for a smaller fleet. */
  private void refused(Refusal refusal) {
    if (!refusal.isFinal()) {
      throw new DataException(refusal.name() + ": cannot be listed", refusal.failure());
    }
    skipped.add(refusal.asSkipped());
  }
}
