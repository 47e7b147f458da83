package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.profiler.ProfiledProcess;
import io.memtrace.analyzer.profiler.ProfilerChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A chain in which async-profiler recorded native allocations. Frees between two sessions are not
 * recorded, so sessions are never joined.
 *
 * @param beside what the JDK recorded in the same JVM meanwhile, as with {@code jfrsync}
 */
record ProfilerSession(ChunkChain chain, List<ProfilerChunk> chunks, List<ChunkChain> beside) {
  static List<ProfilerSession> find(List<ChunkChain> chains) {
    List<ProfilerSession> sessions = new ArrayList<>();
    for (ChunkChain chain : chains) {
      List<ProfilerChunk> chunks = survey(chain);
      if (chunks.stream().anyMatch(ProfilerChunk::hasAllocations)) {
        OptionalLong pid = chunks.get(0).pid();
        List<ChunkChain> beside =
            chains.stream().filter(other -> isBeside(other, chain, pid)).toList();
        sessions.add(new ProfilerSession(chain, chunks, beside));
      }
    }
    return sessions;
  }

  /** All that belongs to it. */
  List<ChunkChain> chains() {
    return Stream.concat(Stream.of(chain), beside.stream()).toList();
  }

  /** Empty where memtrace's own native balances are there too, since those win. */
  Optional<ProfiledProcess> process(List<Problem> problems) {
    List<RecordedProcess> jvm = RecordedProcess.of(chains(), problems);
    return jvm.stream().map(RecordedProcess::names).anyMatch(ProfilerSession::hasNativeBalances)
        ? Optional.empty()
        : Optional.of(new ProfiledProcess(chunks, jvm.get(0)));
  }

  private static boolean hasNativeBalances(Names names) {
    return !names.libraries().isEmpty()
        && names.spaces().values().stream().anyMatch(s -> s.name().equals(ProfiledProcess.SPACE));
  }

  private static List<ProfilerChunk> survey(ChunkChain chain) {
    Map<List<String>, CallStack> distinct = new ConcurrentHashMap<>();
    return chain.indexedChunks.stream()
        .filter(indexed -> indexed.eventTypes.isProfilers)
        .map(
            indexed ->
                new ProfilerChunk(
                    indexed.chunk,
                    indexed.eventTypes.metadata,
                    () -> new ThreadsAndStacks(indexed, distinct),
                    indexed::damaged))
        .toList();
  }

  private static boolean isBeside(ChunkChain other, ChunkChain session, OptionalLong pid) {
    if (other.indexedChunks.isEmpty()
        || other.indexedChunks.get(0).eventTypes.isProfilers
        || !spanOf(other).overlaps(spanOf(session))) {
      return false;
    }
    String file = session.chunks.get(0).source();
    return other.chunks.stream().anyMatch(chunk -> chunk.source().equals(file))
        || other.checkpoints().stream().anyMatch(c -> pid.equals(OptionalLong.of(c.pid())));
  }

  private static TimeRange spanOf(ChunkChain chain) {
    List<IndexedChunk> all = chain.indexedChunks;
    return new TimeRange(all.get(0).startNanos(), all.get(all.size() - 1).endNanos());
  }
}
