package io.memtrace.analyzer.trace;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Hands out a process's chunks in order, and sorts the next ones on other threads meanwhile. */
final class Prefetch implements AutoCloseable {
  private static final int AHEAD = 2;

  private final List<Piece> pieces;
  private final int copy;
  private final ExecutorService sorters = Executors.newFixedThreadPool(AHEAD, Pipeline::daemon);
  private final Deque<CompletableFuture<SortedChunk>> waiting = new ArrayDeque<>();
  private int submitted;

  Prefetch(List<Piece> pieces, int copy) {
    this.pieces = pieces;
    this.copy = copy;
    fill();
  }

  boolean hasNext() {
    return !waiting.isEmpty();
  }

  SortedChunk next() {
    SortedChunk chunk = waiting.remove().join();
    fill();
    return chunk;
  }

  @Override
  public void close() {
    sorters.shutdownNow();
  }

  private void fill() {
    while (waiting.size() < AHEAD && submitted < pieces.size()) {
      int ordinal = submitted++;
      waiting.add(
          CompletableFuture.supplyAsync(
              () -> new SortedChunk(pieces.get(ordinal), ordinal, copy), sorters));
    }
  }
}
