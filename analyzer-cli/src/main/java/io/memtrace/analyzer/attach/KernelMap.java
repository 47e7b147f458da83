package io.memtrace.analyzer.attach;

import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.model.ResidentSample;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Splits another process's resident size by the lines of its {@code smaps}. From outside, neither
 * metaspace nor malloc's memory can be told, so they are part of "other".
 */
final class KernelMap {
  /** glibc starts each arena at such a boundary, often just after the closed end of another. */
  private static final long ARENA_ALIGNMENT = 64 << 20;

  /** A thread's stack lies just above a few closed pages. Metaspace's gaps are wider. */
  private static final int MOST_GUARD_PAGES = 8;

  private final JvmInfo jvm;
  private final Map<ResidentKind, Long> parts = new EnumMap<>(ResidentKind.class);
  private ResidentKind kind = ResidentKind.OTHER;
  private long pageBytes = 4096;
  private long guardEnd;

  private KernelMap(JvmInfo jvm) {
    this.jvm = jvm;
  }

  static ResidentSample read(Stream<String> smaps, JvmInfo jvm, long time) {
    KernelMap map = new KernelMap(jvm);
    smaps.forEachOrdered(map::take);
    long resident = map.parts.values().stream().mapToLong(bytes -> bytes).sum();
    return new ResidentSample(time, resident, Map.copyOf(map.parts));
  }

  private void take(String line) {
    if (line.startsWith("Rss:")) {
      parts.merge(kind, bytes(line), Long::sum);
    } else if (line.startsWith("KernelPageSize:")) {
      pageBytes = Math.min(bytes(line), 64 << 10);
    } else if (!line.isEmpty() && !Character.isUpperCase(line.charAt(0))) {
      String[] columns = line.split(" +", 6);
      String[] range = columns[0].split("-", 2);
      long start = Long.parseUnsignedLong(range[0], 16);
      long end = Long.parseUnsignedLong(range[1], 16);
      String name = columns.length > 5 ? columns[5] : "";
      kind = kindOf(start, columns[1], name);
      boolean closed = columns[1].startsWith("---") && name.isEmpty();
      guardEnd = closed && end - start <= MOST_GUARD_PAGES * pageBytes ? end : 0;
    }
  }

  private ResidentKind kindOf(long start, String permissions, String name) {
    if (jvm.heapHas(start) || name.startsWith("/memfd:java_heap")) {
      return ResidentKind.JAVA_HEAP;
    }
    if (name.startsWith("/")) {
      return name.startsWith("/dev/") ? ResidentKind.OTHER : ResidentKind.MAPPED_FILES;
    }
    if (name.equals("[stack]") || (start == guardEnd && start % ARENA_ALIGNMENT != 0)) {
      return permissions.startsWith("rw-") ? ResidentKind.THREAD_STACKS : ResidentKind.OTHER;
    }
    return permissions.startsWith("rwx") ? ResidentKind.CODE : ResidentKind.OTHER;
  }

  private static long bytes(String line) {
    return 1024 * Long.parseLong(line.substring(line.indexOf(':') + 1, line.length() - 3).strip());
  }
}
