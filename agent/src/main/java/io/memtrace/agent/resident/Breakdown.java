package io.memtrace.agent.resident;

import java.util.Map;

/**
 * Resident bytes by kind. A kind that cannot be told is {@link #UNKNOWN}, and lies in the rest.
 *
 * @param heapCountedAgain the part of {@code javaHeap} that is a further view of the same pages
 * @param trackedFiles the files that {@code mapped:file} holds, by their paths
 */
public record Breakdown(
    long resident,
    long javaHeap,
    long heapCountedAgain,
    long threadStacks,
    long metaspace,
    long code,
    long mallocInUse,
    long mallocKept,
    long mappedFiles,
    Map<String, FileBytes> trackedFiles) {
  public static final long UNKNOWN = -1;

  /** All mappings of one file. */
  public record FileBytes(long mapped, long resident) {
    FileBytes plus(FileBytes other) {
      return new FileBytes(mapped + other.mapped, resident + other.resident);
    }
  }

  public long other() {
    long rest = resident - threadStacks - code - mappedFiles;
    for (long kind : new long[] {javaHeap, metaspace, mallocInUse, mallocKept}) {
      rest -= Math.max(0, kind);
    }
    return rest;
  }

  /** The part of {@code mappedFiles} that {@code mapped:file} holds. */
  public long trackedMappings() {
    long sum = 0;
    for (FileBytes file : trackedFiles.values()) {
      sum += file.resident;
    }
    return sum;
  }
}
