package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.EventSink;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Extent;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.event.Observation;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.jfr.Chunk;
import io.memtrace.analyzer.jfr.Header;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.model.TimeRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
final class RecordedProcess implements EventSource {
  private final List<IndexedChunk> indexedChunks;
  private final List<Problem> problems = new ArrayList<>();
  private final Names names;
  private final Extent extent;
  private final int copy;
  private final @Nullable Checkpoint identity;
  private final @Nullable Checkpoint opening;
  private final @Nullable Checkpoint closing;

  private RecordedProcess(
      List<ChunkChain> chains, List<Problem> problems, int copy, @Nullable Checkpoint identity) {
    this.copy = copy;
    this.identity = identity;
    this.indexedChunks =
        chains.stream()
            .flatMap(chain -> chain.indexedChunks.stream())
            .sorted(Comparator.comparingLong(IndexedChunk::startNanos))
            .toList();
    this.problems.addAll(problems);
    NameSightings sightings = new NameSightings();
    for (ChunkChain chain : chains) {
      this.problems.addAll(chain.problems);
      sightings.addAll(chain.names(copy));
    }
    this.names = sightings.resolve();
    this.opening = findOpening();
    this.closing = findClosing();
    this.extent = findExtent();
  }

  /** The processes of one JVM. If its checkpoints are all gone, it is taken to have one. */
  static List<RecordedProcess> of(List<ChunkChain> chains, List<Problem> problems) {
    Map<Integer, Checkpoint> copies = new TreeMap<>();
    chains.forEach(chain -> chain.checkpoints().forEach(c -> copies.putIfAbsent(c.copy(), c)));
    return copies.isEmpty()
        ? List.of(new RecordedProcess(chains, problems, 0, null))
        : copies.values().stream()
            .map(c -> new RecordedProcess(chains, problems, c.copy(), c))
            .toList();
  }

  @Override
  public Extent extent() {
    return extent;
  }

  @Override
  public Names names() {
    return names;
  }

  @Override
  public Origin origin() {
    return Origin.of(
        indexedChunks.stream().map(indexed -> indexed.chunk.source()).toList(),
        Stream.concat(
                indexedChunks.stream()
                    .flatMap(indexed -> indexed.checkpoints.stream())
                    .map(Checkpoint::host),
                indexedChunks.stream().map(indexed -> indexed.hostVariable))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }

  @Override
  public OptionalLong trackedSince() {
    return identity == null ? OptionalLong.empty() : OptionalLong.of(ledgerStart() * 1_000_000);
  }

  @Override
  public List<Problem> damage() {
    return Stream.concat(problems.stream(), indexedChunks.stream().map(IndexedChunk::damage))
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public boolean isDamagedDuring(TimeRange when) {
    return indexedChunks.stream()
        .filter(indexed -> indexed.damage() != null || indexed.chunk.ending() == Chunk.Ending.CUT)
        .anyMatch(
            indexed -> when.overlaps(new TimeRange(indexed.startNanos(), indexed.endNanos())));
  }

  @Override
  public void gauges(Consumer<Gauge> sink) {
    for (IndexedChunk indexed : indexedChunks) {
      List<Gauge> gauges = new ArrayList<>();
      indexed.gauges(gauges::add);
      gauges.sort(Comparator.comparingLong(Gauge::time));
      gauges.forEach(sink);
    }
  }

  @Override
  public void observations(Consumer<Observation> sink) {
    Map<List<String>, CallStack> distinct = new HashMap<>();
    for (IndexedChunk indexed : indexedChunks) {
      ObservationReader.read(indexed, names, new ThreadsAndStacks(indexed, distinct)).forEach(sink);
    }
  }

  @Override
  public void replay(EventSink sink, Set<Detail> details, Progress progress) {
    long events = indexedChunks.stream().mapToLong(each -> each.numberedEvents).sum();
    progress.begin("Analyzing", events);
    long first = opening == null ? EventOrder.ANYWHERE : opening.number();
    try (Prefetch<SortedChunk> chunks = new Prefetch<>(indexedChunks.size(), 2, this::sort)) {
      new Decoder(new EventOrder(chunks, first), extent.span(), details)
          .replay(sink, events, progress);
    } finally {
      progress.end();
    }
  }

  /** The last chunk is cut off after the closing checkpoint and its balances. */
  private SortedChunk sort(int index) {
    return new SortedChunk(
        indexedChunks.get(index), index, copy, index == indexedChunks.size() - 1 ? closing : null);
  }

  long ledgerStart() {
    return identity == null ? extent.span().from() / 1_000_000 : identity.ledgerStartMillis();
  }

  private Extent findExtent() {
    long first = indexedChunks.get(0).startNanos();
    long end = indexedChunks.stream().mapToLong(IndexedChunk::endNanos).max().orElseThrow();
    List<TimeRange> unrecorded = new ArrayList<>();
    for (int i = 1; i < indexedChunks.size(); i++) {
      if (indexedChunks.get(i).startNanos() > indexedChunks.get(i - 1).endNanos()) {
        unrecorded.add(
            new TimeRange(indexedChunks.get(i - 1).endNanos(), indexedChunks.get(i).startNanos()));
      }
    }
    Header header = last().chunk.header();
    return new Extent(
        identity == null ? JvmIdentity.pidOf(indexedChunks) : OptionalLong.of(identity.pid()),
        new TimeRange(
            opening == null ? first : Math.min(Math.max(first, opening.time()), end), end),
        opening != null,
        opening != null && opening.empty(),
        closing == null && last().chunk.ending() == Chunk.Ending.WHOLE && !last().crashed,
        List.copyOf(unrecorded),
        header.finished() ? OptionalLong.empty() : OptionalLong.of(header.endNanos()),
        indexedChunks.stream()
            .map(indexed -> indexed.chunk)
            .filter(chunk -> !chunk.header().finished())
            .map(Chunk::source)
            .toList());
  }

  /**
   * The first whole checkpoint, unless events that it cannot account for come before it: when it is
   * in a later chunk than the first events, or is the one that closes their chunk.
   */
  private @Nullable Checkpoint findOpening() {
    boolean eventsBefore = false;
    for (IndexedChunk indexed : indexedChunks) {
      List<Checkpoint> whole = indexed.wholeCheckpoints(copy);
      if (!whole.isEmpty()) {
        Checkpoint first = whole.get(0);
        return first.empty() || !(eventsBefore || first.closing()) ? first : null;
      }
      eventsBefore |= indexed.numberedEvents > 0;
    }
    return null;
  }

  /**
   * The checkpoint at which the replay ends. After it JFR may turn the events off one kind at a
   * time, and no balance would show what that hid.
   */
  private @Nullable Checkpoint findClosing() {
    List<Checkpoint> whole = last().wholeCheckpoints(copy);
    Checkpoint latest = whole.isEmpty() ? null : whole.get(whole.size() - 1);
    return latest != null && latest.closing() && last().chunk.header().finished() ? latest : null;
  }

  private IndexedChunk last() {
    return indexedChunks.get(indexedChunks.size() - 1);
  }
}
