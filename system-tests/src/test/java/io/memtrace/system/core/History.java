package io.memtrace.system.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What a program did, and its figures worked out by brute force from their definitions. Each thing
 * that happens has a moment of its own, and "at a moment" means just after it.
 */
final class History {
  static final int NEVER = Integer.MAX_VALUE;

  /** One execution of a scope. */
  static final class Block {
    final Block parent;
    final String label;
    final int began;
    int ended = NEVER;

    Block(Block parent, String label, int began) {
      this.parent = parent;
      this.label = label;
      this.began = began;
    }

    boolean contains(Block inner, int moment) {
      return moment < ended && inner != null && (inner == this || contains(inner.parent, moment));
    }
  }

  /** One allocation, with its free if there was one. */
  static final class Memory {
    final Block block;
    final String space;
    final long bytes;
    final int allocated;
    Block freedIn;
    int freed = NEVER;

    Memory(Block block, String space, long bytes, int allocated) {
      this.block = block;
      this.space = space;
      this.bytes = bytes;
      this.allocated = allocated;
    }
  }

  record Copy(Block block, long bytes, int moment) {}

  /** Whether something that happened in a block at a moment counts for a block, path or process. */
  interface Owner {
    boolean counts(Block where, int moment);
  }

  final List<Block> blocks = new ArrayList<>();
  final List<Memory> memory = new ArrayList<>();
  final List<Copy> copies = new ArrayList<>();
  int now;
  int recordingStart;

  static String pathOf(Block block) {
    return block == null
        ? "(unscoped)"
        : (block.parent == null ? "" : pathOf(block.parent) + "/") + block.label;
  }

  static Owner path(String path) {
    return (where, moment) -> (pathOf(where) + "/").startsWith(path + "/");
  }

  List<Block> recordedBlocks() {
    return blocks.stream().filter(block -> block.began > recordingStart).toList();
  }

  List<Block> calls(String path) {
    return recordedBlocks().stream().filter(block -> pathOf(block).equals(path)).toList();
  }

  Map<String, Long> ofProcess(String space) {
    return ofHolder((where, moment) -> true, space);
  }

  Map<String, Long> ofPath(String path, String space) {
    Map<String, Long> figures = ofHolder(path(path), space);
    long peak = ofProcess(space).get("peak");
    int peakMoment =
        moments(recordingStart, now).filter(m -> total(space, m) == peak).findFirst().orElseThrow();
    figures.put("at_peak", held(path(path), space, peakMoment));
    if (!calls(path).isEmpty() && figures.values().stream().anyMatch(value -> value != 0)) {
      List<Map<String, Long>> calls =
          calls(path).stream().map(call -> ofBlock(call, space)).toList();
      figures.put("block_peak", calls.stream().mapToLong(call -> call.get("peak")).max().orElse(0));
      figures.put("hwm", calls.stream().mapToLong(call -> call.get("hwm")).max().orElse(0));
    }
    return figures;
  }

  Map<String, Long> ofBlock(Block block, String space) {
    int last = Math.min(block.ended, now);
    Map<String, Long> figures = traffic(block::contains, space);
    figures.put("retained", held(block::contains, space, last));
    figures.put(
        "peak",
        moments(block.began, last)
            .mapToLong(m -> held(block::contains, space, m))
            .max()
            .orElseThrow());
    figures.put(
        "hwm", moments(block.began, last).mapToLong(m -> total(space, m)).max().orElseThrow());
    return figures;
  }

  long copied(Owner owner) {
    return copies.stream()
        .filter(c -> c.moment > recordingStart && owner.counts(c.block, c.moment))
        .mapToLong(Copy::bytes)
        .sum();
  }

  private Map<String, Long> ofHolder(Owner owner, String space) {
    Map<String, Long> figures = traffic(owner, space);
    figures.put("initial", held(owner, space, recordingStart));
    figures.put("live", held(owner, space, now));
    figures.put(
        "live_allocations",
        (long) select(space, m -> m.freed == NEVER && owner.counts(m.block, m.allocated)).size());
    figures.put(
        "peak",
        moments(recordingStart, now).mapToLong(m -> held(owner, space, m)).max().orElseThrow());
    return figures;
  }

  private Map<String, Long> traffic(Owner owner, String space) {
    List<Memory> made =
        select(space, m -> m.allocated > recordingStart && owner.counts(m.block, m.allocated));
    List<Memory> gone =
        select(
            space,
            m -> m.freed > recordingStart && m.freed != NEVER && owner.counts(m.freedIn, m.freed));
    return new TreeMap<>(
        Map.of(
            "allocations",
            (long) made.size(),
            "allocated",
            bytes(made),
            "frees",
            (long) gone.size(),
            "freed",
            bytes(gone),
            "delta",
            bytes(made) - bytes(gone)));
  }

  private long total(String space, int moment) {
    return held((where, at) -> true, space, moment);
  }

  private long held(Owner owner, String space, int moment) {
    return bytes(
        select(
            space,
            m -> m.allocated <= moment && moment < m.freed && owner.counts(m.block, m.allocated)));
  }

  private List<Memory> select(String space, Predicate<Memory> condition) {
    return memory.stream().filter(m -> m.space.equals(space) && condition.test(m)).toList();
  }

  private static long bytes(List<Memory> all) {
    return all.stream().mapToLong(m -> m.bytes).sum();
  }

  private static IntStream moments(int first, int last) {
    return IntStream.rangeClosed(first, last);
  }
}
