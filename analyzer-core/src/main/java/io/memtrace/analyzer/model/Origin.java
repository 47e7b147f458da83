package io.memtrace.analyzer.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a process's events come from.
 *
 * @param source the file or, for several, the folder or the first of them; null if there is none
 * @param host the machine or container on which the process ran, if the recording names it
 */
public record Origin(@Nullable String source, @Nullable String host) {
  public static final Origin UNKNOWN = new Origin(null, null);

  /** The files are in order of time. */
  public static Origin of(List<String> files, @Nullable String host) {
    List<String> folders = files.stream().map(Origin::folderOf).distinct().toList();
    boolean oneFolder =
        Set.copyOf(files).size() > 1 && folders.size() == 1 && !folders.get(0).isEmpty();
    return new Origin(oneFolder ? folders.get(0) : files.stream().findFirst().orElse(null), host);
  }

  /** It is "" for a name without one. */
  public static String folderOf(String file) {
    return file.substring(0, Math.max(0, Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\'))));
  }
}
