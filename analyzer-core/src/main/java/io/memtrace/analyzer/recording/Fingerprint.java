package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.input.Source;
import io.memtrace.analyzer.jfr.Chunk;
import io.memtrace.analyzer.jfr.ChunkFinder;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What ties the chunks of one plain file to those of the same JVM in other files.
 *
 * @param jvms each JVM's pid, start and host. Replicas in containers may have all three in common
 * @param damaged whether anything in it could not be read
 */
public record Fingerprint(
    List<ChunkMark> chunks, List<Long> ledgers, List<String> jvms, boolean damaged)
    implements Serializable {
  /** A chunk's first and last nanosecond, and its size. */
  public record ChunkMark(long start, long end, int bytes) implements Serializable {}

  /** Adds what is wrong with the file to {@code problems}. */
  public static Fingerprint of(Source source, List<Problem> problems) throws IOException {
    int known = problems.size();
    List<Chunk> chunks = new ArrayList<>();
    ChunkFinder.find(source, chunks, problems);
    Set<Long> ledgers = new TreeSet<>();
    Set<String> jvms = new TreeSet<>();
    boolean damaged = problems.size() > known;
    for (ChunkChain chain : ChunkChain.of(chunks)) {
      for (IndexedChunk indexed : chain.indexedChunks) {
        indexed.index(chain::names);
        damaged |= indexed.damage() != null;
        if (indexed.jvm != null) {
          jvms.add(indexed.jvm + " on " + indexed.hostVariable);
        }
      }
      chain.checkpoints().forEach(checkpoint -> ledgers.add(checkpoint.ledger()));
    }
    return new Fingerprint(
        chunks.stream().map(Fingerprint::markOf).toList(),
        List.copyOf(ledgers),
        List.copyOf(jvms),
        damaged);
  }

  public long bytes() {
    return chunks.stream().mapToLong(ChunkMark::bytes).sum();
  }

  private static ChunkMark markOf(Chunk chunk) {
    return new ChunkMark(chunk.header().startNanos(), chunk.header().endNanos(), chunk.size());
  }
}
