package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.input.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process's events: those of one copy of the library in one JVM. Times are epoch nanos. */
public final class Trace {
  private final List<Piece> pieces;
  private final List<Problem> problems = new ArrayList<>();
  private final Names names = new Names();
  private final int copy;
  private final @Nullable Checkpoint identity;
  private final @Nullable Checkpoint opening;

  private Trace(List<Run> runs, List<Problem> problems, int copy, @Nullable Checkpoint identity) {
    this.copy = copy;
    this.identity = identity;
    this.pieces =
        runs.stream()
            .flatMap(run -> run.pieces().stream())
            .sorted(Comparator.comparingLong(Piece::startNanos))
            .toList();
    this.problems.addAll(problems);
    for (Run run : runs) {
      this.problems.addAll(run.problems());
      names.addAll(run.names(copy));
    }
    this.opening = findOpening();
  }

  /** The processes of one JVM. If its checkpoints are all gone, it is taken to have one. */
  static List<Trace> of(List<Run> runs, List<Problem> problems) {
    Map<Integer, Checkpoint> copies = new TreeMap<>();
    runs.forEach(run -> run.checkpoints().forEach(c -> copies.putIfAbsent(c.copy(), c)));
    return copies.isEmpty()
        ? List.of(new Trace(runs, problems, 0, null))
        : copies.values().stream().map(c -> new Trace(runs, problems, c.copy(), c)).toList();
  }

  /** Absent if no checkpoint survived. */
  public OptionalLong pid() {
    return identity == null ? OptionalLong.empty() : OptionalLong.of(identity.pid());
  }

  public long start() {
    long first = pieces.get(0).startNanos();
    return opening == null ? first : Math.min(Math.max(first, opening.time()), end());
  }

  public long end() {
    return pieces.stream().mapToLong(Piece::endNanos).max().orElseThrow();
  }

  /** Whether the replay begins with a whole checkpoint, which tells what was held then. */
  public boolean opensWithCheckpoint() {
    return opening != null;
  }

  /** Whether the recording reaches back to the library's first call. */
  public boolean fromStart() {
    return opening != null && opening.empty();
  }

  public Names names() {
    return names;
  }

  /** The times between its chunks that no chunk covers. */
  public List<Stretch> unrecorded() {
    List<Stretch> stretches = new ArrayList<>();
    for (int i = 1; i < pieces.size(); i++) {
      if (pieces.get(i).startNanos() > pieces.get(i - 1).endNanos()) {
        stretches.add(new Stretch(pieces.get(i - 1).endNanos(), pieces.get(i).startNanos()));
      }
    }
    return stretches;
  }

  /** What could not be read. A replay may find more. */
  public List<Problem> damage() {
    return Stream.concat(problems.stream(), pieces.stream().map(Piece::damage))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The names of the files that hold an unfinished chunk. */
  public List<String> unfinished() {
    return pieces.stream()
        .filter(piece -> !piece.chunk().header().finished())
        .map(piece -> piece.chunk().source())
        .toList();
  }

  /** Hands over the gauges chunk by chunk, which is only roughly in order of time. */
  public void gauges(Consumer<Gauge> sink) {
    pieces.forEach(piece -> piece.gauges(sink));
  }

  /** Hands over every numbered event in order, on the calling thread. */
  public void replay(EventSink sink, Set<Detail> details, Progress progress) {
    progress.begin("Analyzing", pieces.stream().mapToLong(Piece::numberedEvents).sum());
    long first = opening == null ? EventOrder.ANYWHERE : opening.number();
    try (Prefetch chunks = new Prefetch(pieces, copy)) {
      Stretch span = new Stretch(start(), end());
      new Pipeline(new Decoder(new EventOrder(chunks, first), span, details)).run(sink, progress);
    } finally {
      progress.end();
    }
  }

  long ledgerStart() {
    return identity == null ? start() / 1_000_000 : identity.ledgerStartMillis();
  }

  /**
   * The first whole checkpoint, unless events that it cannot account for come before it: when it is
   * in a later chunk than the first events, or is the one that closes their chunk.
   */
  private @Nullable Checkpoint findOpening() {
    boolean eventsBefore = false;
    for (Piece piece : pieces) {
      List<Checkpoint> whole =
          piece.checkpoints().stream()
              .filter(checkpoint -> checkpoint.whole() && checkpoint.copy() == copy)
              .sorted(Comparator.comparingLong(Checkpoint::number))
              .toList();
      if (!whole.isEmpty()) {
        Checkpoint first = whole.get(0);
        boolean closes =
            whole.size() == 1
                && first.time() - piece.startNanos() > piece.endNanos() - first.time();
        return first.empty() || !(eventsBefore || closes) ? first : null;
      }
      eventsBefore |= piece.numberedEvents() > 0;
    }
    return null;
  }
}
