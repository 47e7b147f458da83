package io.memtrace.analyzer.trace;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Hands out a process's chunks in order, and sorts the next ones on another thread meanwhile. */
final class Prefetch implements AutoCloseable {
  private static final int AHEAD = 2;

  private final List<Piece> pieces;
  private final int copy;
  private final @Nullable Checkpoint closing;
  private final ExecutorService sorter = Executors.newSingleThreadExecutor(Pipeline::daemon);
  private final Deque<CompletableFuture<SortedChunk>> waiting = new ArrayDeque<>();
  private int submitted;

  /** The last chunk is cut off after {@code closing} and its balances. */
  Prefetch(List<Piece> pieces, int copy, @Nullable Checkpoint closing) {
    this.closing = closing;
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
    sorter.shutdownNow();
  }

  private void fill() {
    while (waiting.size() < AHEAD && submitted < pieces.size()) {
      int ordinal = submitted++;
      Checkpoint last = submitted == pieces.size() ? closing : null;
      waiting.add(
          CompletableFuture.supplyAsync(
              () -> new SortedChunk(pieces.get(ordinal), ordinal, copy, last), sorter));
    }
  }
}
