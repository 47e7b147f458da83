package io.memtrace.analyzer.recording;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.input.Inputs;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.jfr.Chunk;
import io.memtrace.analyzer.jfr.ChunkFinder;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * All that the user gave as input, sorted into processes.
 *
 * @param processes in order of their start, and then async-profiler's sessions; never empty
 * @param files the files that were read
 */
public record Recording(List<EventSource> processes, List<Path> files) {
  /** Reads files, folders and "-", and fails if there is no memtrace event in any of them. */
  public static Recording open(List<String> names, InputStream standardInput, Progress progress) {
    return open(names, standardInput, progress, false);
  }

  /** The same, but a JVM without memtrace's events is a process too. */
  public static Recording openAny(
      List<String> names, InputStream standardInput, Progress progress) {
    return open(names, standardInput, progress, true);
  }

  /**
   * The same for files that go by other names than their paths.
   *
   * @param wanted which entries of archives to read
   */
  public static Recording openAny(Map<String, Path> files, Predicate<String> wanted) {
    List<Chunk> chunks = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    Inputs inputs = new Inputs(source -> ChunkFinder.find(source, chunks, problems), wanted);
    files.forEach(inputs::addAs);
    return of(List.copyOf(files.keySet()), inputs, chunks, problems, Progress.NONE, true);
  }

  private static Recording open(
      List<String> names, InputStream standardInput, Progress progress, boolean any) {
    List<Chunk> chunks = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    Inputs inputs = new Inputs(source -> ChunkFinder.find(source, chunks, problems));
    names.stream().distinct().forEach(name -> inputs.add(name, standardInput));
    return of(names, inputs, chunks, problems, progress, any);
  }

  private static Recording of(
      List<String> names,
      Inputs inputs,
      List<Chunk> chunks,
      List<Problem> problems,
      Progress progress,
      boolean any) {
    problems.addAll(inputs.problems());
    List<ChunkChain> chains = ChunkChain.of(chunks);
    index(chains, progress);
    List<List<ChunkChain>> jvms = new ArrayList<>(byJvm(chains));
    List<ProfilerSession> sessions = ProfilerSession.find(chains);
    Set<ChunkChain> used = new HashSet<>();
    jvms.forEach(used::addAll);
    sessions.forEach(session -> used.addAll(session.chains()));
    if (any) {
      jvms.addAll(JvmIdentity.group(chains.stream().filter(c -> !used.contains(c)).toList()));
      jvms.forEach(used::addAll);
    }
    for (ChunkChain chain : chains) {
      if (!used.contains(chain)) {
        problems.addAll(chain.problems);
        chain.indexedChunks.stream()
            .map(IndexedChunk::damage)
            .filter(p -> p != null)
            .forEach(problems::add);
      }
    }
    if (used.isEmpty()) {
      throw nothingUsable(names, chains, problems);
    }
    Set<String> attributed = sources(used);
    List<RecordedProcess> processes = new ArrayList<>();
    for (List<ChunkChain> jvm : jvms) {
      processes.addAll(RecordedProcess.of(jvm, concerning(jvm, problems, attributed)));
    }
    processes.sort(
        Comparator.comparingLong(RecordedProcess::ledgerStart)
            .thenComparingLong(process -> process.extent().span().from()));
    List<EventSource> all = new ArrayList<>(processes);
    for (ProfilerSession session : sessions) {
      session.process(concerning(session.chains(), problems, attributed)).ifPresent(all::add);
    }
    return new Recording(List.copyOf(all), inputs.files());
  }

  /** A file that gave nothing could have been anyone's, unless its JDK is too old. */
  private static List<Problem> concerning(
      List<ChunkChain> jvm, List<Problem> problems, Set<String> attributed) {
    Set<String> own = sources(jvm);
    return problems.stream()
        .filter(
            problem ->
                own.contains(problem.source())
                    || !(problem.foreign() || attributed.contains(problem.source())))
        .toList();
  }

  private static void index(List<ChunkChain> chains, Progress progress) {
    Map<IndexedChunk, ChunkChain> indexedChunks = new LinkedHashMap<>();
    chains.forEach(
        chain -> chain.indexedChunks.forEach(indexed -> indexedChunks.put(indexed, chain)));
    progress.begin("Reading", indexedChunks.keySet().stream().mapToLong(p -> p.chunk.size()).sum());
    List.copyOf(indexedChunks.entrySet()).parallelStream()
        .forEach(
            entry -> {
              entry.getKey().index(entry.getValue()::names);
              progress.advance(entry.getKey().chunk.size());
            });
    progress.end();
    chains.forEach(ChunkChain::checkFormat);
  }

  /** Runs that share a ledger are one JVM's. Runs with no memtrace event are left out. */
  private static List<List<ChunkChain>> byJvm(List<ChunkChain> chains) {
    List<Jvm> jvms = new ArrayList<>();
    for (ChunkChain chain : chains) {
      if (chain.indexedChunks.stream().anyMatch(indexed -> indexed.numberedEvents > 0)) {
        Jvm joined = new Jvm(new ArrayList<>(List.of(chain)), new HashSet<>());
        chain.checkpoints().forEach(checkpoint -> joined.ledgers.add(checkpoint.ledger()));
        jvms.removeIf(joined::absorb);
        jvms.add(joined);
      }
    }
    return jvms.stream().map(Jvm::chains).toList();
  }

  private record Jvm(List<ChunkChain> chains, Set<Long> ledgers) {
    boolean absorb(Jvm other) {
      if (Collections.disjoint(ledgers, other.ledgers)) {
        return false;
      }
      chains.addAll(other.chains);
      ledgers.addAll(other.ledgers);
      return true;
    }
  }

  private static Set<String> sources(Collection<ChunkChain> chains) {
    return chains.stream()
        .flatMap(chain -> chain.chunks.stream())
        .map(Chunk::source)
        .collect(Collectors.toSet());
  }

  private static DataException nothingUsable(
      List<String> names, List<ChunkChain> chains, List<Problem> problems) {
    String first = problems.isEmpty() ? "" : problems.get(0).toString();
    String trouble =
        problems.size() < 2 ? first : first + " (and " + (problems.size() - 1) + " more)";
    if (chains.stream().allMatch(chain -> chain.indexedChunks.isEmpty())) {
      return new DataException(trouble);
    }
    // JFR writes the description of a new event type only at its next flush.
    boolean died =
        chains.stream()
            .flatMap(chain -> chain.indexedChunks.stream())
            .anyMatch(indexed -> indexed.crashed || !indexed.chunk.header().finished());
    return new DataException(
        String.join(", ", names)
            + ": no memtrace events, but memtrace why reads what the JDK itself recorded. For more,"
            + " record a program that calls the io.memtrace library, or start"
            + " an unchanged one with: memtrace run -- java ..."
            + (died
                ? " A JVM that dies within a second of the library's first call also leaves none."
                : "")
            + (trouble.isEmpty() ? "" : " Some of the input is unreadable: " + trouble));
  }
}
