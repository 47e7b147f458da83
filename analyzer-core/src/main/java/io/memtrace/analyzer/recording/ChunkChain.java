package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.jfr.Chunk;
import io.memtrace.analyzer.jfr.Metadata;
import io.memtrace.analyzer.jfr.MetadataReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chunks of which each starts in the nanosecond in which the last ended: one JVM wrote them. */
final class ChunkChain {
  final List<Chunk> chunks = new ArrayList<>();
  final List<IndexedChunk> indexedChunks = new ArrayList<>();

  /** What is wrong with whole chunks. Damage inside one is with its {@link IndexedChunk}. */
  final List<Problem> problems = new ArrayList<>();

  private final Map<Integer, NameSightings> names = new ConcurrentHashMap<>();

  private ChunkChain() {}

  /** Puts chunks in order, counts each once, and finds their metadata. */
  static List<ChunkChain> of(List<Chunk> chunks) {
    List<ChunkChain> chains = new ArrayList<>();
    Map<Long, ChunkChain> byEnd = new HashMap<>();
    for (Chunk chunk : distinct(chunks)) {
      ChunkChain chain = byEnd.remove(chunk.header().startNanos());
      if (chain == null) {
        chain = new ChunkChain();
        chains.add(chain);
      }
      chain.chunks.add(chunk);
      byEnd.put(chunk.header().endNanos(), chain);
    }
    MetadataReader reader = new MetadataReader();
    Map<Metadata, EventTypes> eventTypes = new HashMap<>();
    chains.forEach(chain -> chain.open(reader, eventTypes));
    return chains;
  }

  NameSightings names(int copy) {
    return names.computeIfAbsent(copy, unused -> new NameSightings());
  }

  List<Checkpoint> checkpoints() {
    return indexedChunks.stream().flatMap(indexed -> indexed.checkpoints.stream()).toList();
  }

  /** Refuses a newer format, and drops a checkpoint that only damage makes look newer. */
  void checkFormat() {
    Set<Long> newer = newerLedgers();
    for (IndexedChunk indexed : indexedChunks) {
      for (Checkpoint checkpoint : indexed.checkpoints) {
        if (newer.contains(checkpoint.ledger())) {
          throw new DataException(
              "%s: has memtrace format version %s, and this memtrace reads up to version %s. Upgrade memtrace"
                  .formatted(
                      indexed.chunk.source(),
                      checkpoint.formatVersion(),
                      Checkpoint.NEWEST_FORMAT));
        }
      }
      if (indexed.checkpoints.removeIf(Checkpoint::isNewer)) {
        indexed.damaged(indexed.chunk.problem(0, "a checkpoint is corrupt in the chunk"));
      }
    }
  }

  /** Beside readable checkpoints, a newer version needs a ledger of its own that repeats it. */
  private Set<Long> newerLedgers() {
    List<Checkpoint> all = checkpoints();
    int needed = all.stream().allMatch(Checkpoint::isNewer) ? 1 : 2;
    return all.stream().collect(Collectors.groupingBy(Checkpoint::ledger)).values().stream()
        .filter(own -> own.size() >= needed && own.stream().allMatch(Checkpoint::isNewer))
        .map(own -> own.get(0).ledger())
        .collect(Collectors.toSet());
  }

  /** Overlapping dumps hold the same chunk, and one of them may hold more of it. */
  private static Collection<Chunk> distinct(List<Chunk> chunks) {
    Comparator<Chunk> fullness =
        Comparator.<Chunk, Boolean>comparing(chunk -> chunk.ending() == Chunk.Ending.WHOLE)
            .thenComparingInt(Chunk::size);
    Map<Chunk, Chunk> best =
        new TreeMap<>(
            Comparator.<Chunk>comparingLong(chunk -> chunk.header().startNanos())
                .thenComparingLong(chunk -> chunk.header().startTicks()));
    for (Chunk chunk : chunks) {
      best.merge(chunk, chunk, (one, other) -> fullness.compare(one, other) >= 0 ? one : other);
    }
    return best.values();
  }

  private void open(MetadataReader reader, Map<Metadata, EventTypes> eventTypes) {
    List<@Nullable Metadata> own = new ArrayList<>();
    chunks.forEach(chunk -> own.add(reader.read(chunk)));
    // A JVM's type ids never change, so a chunk without metadata can use a neighbour's. A later
    // one is better, since it also has the types that were registered meanwhile.
    List<@Nullable Metadata> ownOrLater = new ArrayList<>(own);
    for (int i = own.size() - 2; i >= 0; i--) {
      ownOrLater.set(i, own.get(i) != null ? own.get(i) : ownOrLater.get(i + 1));
    }
    Metadata usable = null;
    for (int i = 0; i < chunks.size(); i++) {
      Chunk chunk = chunks.get(i);
      Metadata metadata = own.get(i);
      usable = ownOrLater.get(i) != null ? ownOrLater.get(i) : usable;
      if (chunk.ending() == Chunk.Ending.CUT) {
        long lost = chunk.header().size() - chunk.size();
        problems.add(chunk.problem(chunk.size(), "a chunk is cut short by " + lost + " bytes"));
      } else if (metadata == null && chunk.ending() == Chunk.Ending.WHOLE) {
        problems.add(chunk.problem(0, "the metadata is corrupt, or past a limit, in the chunk"));
      } else if (usable == null) {
        problems.add(
            chunk.problem(
                0,
                "the JVM was killed before its first flush, or the file before this one is missing"
                    + " (pass the whole repository folder): there is no metadata for the chunk"));
      }
      if (usable != null) {
        IndexedChunk previous =
            indexedChunks.isEmpty() ? null : indexedChunks.get(indexedChunks.size() - 1);
        indexedChunks.add(
            new IndexedChunk(chunk, eventTypes.computeIfAbsent(usable, EventTypes::new), previous));
      }
    }
  }
}
