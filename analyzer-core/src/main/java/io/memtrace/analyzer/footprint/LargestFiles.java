package io.memtrace.analyzer.footprint;

import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.model.MappedFile;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Follows the agent's list of the largest mapped files. */
final class LargestFiles {
  /** The length of that list. Older entries go, even if the events that dropped them are lost. */
  private static final int MOST = 10;

  private final Map<String, MappedFile> files = new LinkedHashMap<>();

  /** A file's mapped size comes straight before its resident part, and is 0 if it has left. */
  void take(Gauge gauge) {
    String name = gauge.of();
    if (gauge.kind() == Gauge.Kind.FILE_MAPPED) {
      files.remove(name);
      if (gauge.bytes() > 0) {
        files.put(name, new MappedFile(name, gauge.bytes(), 0));
      }
      if (files.size() > MOST) {
        files.remove(files.keySet().iterator().next());
      }
    } else if (gauge.kind() == Gauge.Kind.FILE_RESIDENT) {
      files.computeIfPresent(
          name, (unused, file) -> new MappedFile(name, file.mapped(), gauge.bytes()));
    }
  }

  List<MappedFile> mostResidentFirst() {
    return files.values().stream()
        .sorted(
            Comparator.comparingLong(MappedFile::resident)
                .thenComparingLong(MappedFile::mapped)
                .reversed()
                .thenComparing(MappedFile::name))
        .toList();
  }
}
