package io.memtrace.spark;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.fleet.Skipped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/**
 * The files that the user's names, folders and globs stand for. Making it opens none of them.
 *
 * @param files by their names
 */
record Listing(Map<String, HadoopFile> files, List<Skipped> skipped) {
  private record Entry(String name, FileStatus status) {}

  static Listing of(List<String> inputs, Configuration hadoop) {
    Listing listing = new Listing(new TreeMap<>(), new ArrayList<>());
    for (String input : inputs) {
      Path path = HadoopFile.pathOf(input);
      try {
        listing.addInput(path, HadoopFile.systemOf(path, hadoop));
      } catch (IOException e) {
        listing.refused(new Refusal(input, e));
      }
    }
    return listing;
  }

  private void addInput(Path input, FileSystem system) throws IOException {
    int refusals = skipped.size();
    List<Entry> matches = expand(input, system);
    List<HadoopFile> found = matches.stream().flatMap(match -> filesIn(match, system)).toList();
    found.forEach(file -> files.put(file.name(), file));
    if (found.isEmpty() && skipped.size() == refusals) {
      String reason = matches.isEmpty() ? "no such file or folder" : "has no JFR recording in it";
      skipped.add(new Skipped(input.toString(), reason));
    }
  }

  /**
   * A name that exists is never taken for a glob. Hadoop's own expansion fails beside any name with
   * a colon, as in a time of day.
   */
  private List<Entry> expand(Path glob, FileSystem system) throws IOException {
    if (system.exists(glob)) {
      return List.of(new Entry(glob.toString(), system.getFileStatus(glob)));
    }
    if (glob.getName().isEmpty()) {
      return List.of();
    }
    GlobFilter last = filterOf(glob.getName());
    return expand(glob.getParent(), system).stream()
        .filter(parent -> parent.status().isDirectory())
        .flatMap(parent -> children(parent, system).stream())
        .filter(child -> last.accept(child.status().getPath()))
        .toList();
  }

  private static GlobFilter filterOf(String pattern) {
    try {
      return new GlobFilter(pattern);
    } catch (IOException malformed) {
      throw new UsageException("'" + pattern + "' is neither a file's name nor a valid glob");
    }
  }

  private Stream<HadoopFile> filesIn(Entry entry, FileSystem system) {
    FileStatus status = entry.status();
    return status.isDirectory()
        ? children(entry, system).stream().flatMap(child -> filesIn(child, system))
        : Stream.of(new HadoopFile(entry.name(), status.getPath().toUri(), status.getLen()));
  }

  private List<Entry> children(Entry folder, FileSystem system) {
    String name = folder.name();
    String prefix = name.isEmpty() || name.endsWith("/") ? name : name + "/";
    try {
      return Stream.of(system.listStatus(folder.status().getPath()))
          .map(child -> new Entry(prefix + child.getPath().getName(), child))
          .toList();
    } catch (IOException e) {
      refused(new Refusal(name, e));
      return List.of();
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
