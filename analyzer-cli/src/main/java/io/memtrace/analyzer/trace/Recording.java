package io.memtrace.analyzer.trace;

import io.memtrace.analyzer.DataException;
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
import java.util.stream.Collectors;

/**
 * All that the user gave as input, sorted into processes.
 *
 * @param processes in order of their start; never empty
 * @param files the files that were read
 */
public record Recording(List<Trace> processes, List<Path> files) {
  /** Reads files, folders and "-", and fails if there is no memtrace event in any of them. */
  public static Recording open(List<String> names, InputStream standardInput, Progress progress) {
    List<Chunk> chunks = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    Inputs inputs = new Inputs(source -> ChunkFinder.find(source, chunks, problems));
    names.stream().distinct().forEach(name -> inputs.add(name, standardInput));
    problems.addAll(inputs.problems());

    List<Run> runs = Run.of(chunks);
    survey(runs, progress);
    List<List<Run>> jvms = byJvm(runs);
    Set<Run> used = jvms.stream().flatMap(List::stream).collect(Collectors.toSet());
    for (Run run : runs) {
      if (!used.contains(run)) {
        problems.addAll(run.problems());
        run.pieces().stream().map(Piece::damage).filter(p -> p != null).forEach(problems::add);
      }
    }
    if (jvms.isEmpty()) {
      throw nothingUsable(names, runs, problems);
    }
    Set<String> attributed = sources(used);
    List<Trace> processes = new ArrayList<>();
    for (List<Run> jvm : jvms) {
      // A file that gave nothing could have been anyone's, unless its JDK is too old.
      Set<String> own = sources(jvm);
      List<Problem> concerning =
          problems.stream()
              .filter(
                  problem ->
                      own.contains(problem.source())
                          || !(problem.foreign() || attributed.contains(problem.source())))
              .toList();
      processes.addAll(Trace.of(jvm, concerning));
    }
    processes.sort(
        Comparator.comparingLong(Trace::ledgerStart)
            .thenComparingLong(trace -> trace.extent().span().from()));
    return new Recording(List.copyOf(processes), inputs.files());
  }

  private static void survey(List<Run> runs, Progress progress) {
    Map<Piece, Run> pieces = new LinkedHashMap<>();
    runs.forEach(run -> run.pieces().forEach(piece -> pieces.put(piece, run)));
    progress.begin("Reading", pieces.keySet().stream().mapToLong(p -> p.chunk().size()).sum());
    List.copyOf(pieces.entrySet()).parallelStream()
        .forEach(
            entry -> {
              entry.getKey().survey(entry.getValue()::names);
              progress.advance(entry.getKey().chunk().size());
            });
    progress.end();
    runs.forEach(Run::checkFormat);
  }

  /** Runs that share a ledger are one JVM's. Runs with no memtrace event are left out. */
  private static List<List<Run>> byJvm(List<Run> runs) {
    List<Jvm> jvms = new ArrayList<>();
    for (Run run : runs) {
      if (run.pieces().stream().anyMatch(piece -> piece.numberedEvents() > 0)) {
        Jvm joined = new Jvm(new ArrayList<>(List.of(run)), new HashSet<>());
        run.checkpoints().forEach(checkpoint -> joined.ledgers.add(checkpoint.ledger()));
        jvms.removeIf(joined::absorb);
        jvms.add(joined);
      }
    }
    return jvms.stream().map(Jvm::runs).toList();
  }

  private record Jvm(List<Run> runs, Set<Long> ledgers) {
    boolean absorb(Jvm other) {
      if (Collections.disjoint(ledgers, other.ledgers)) {
        return false;
      }
      runs.addAll(other.runs);
      ledgers.addAll(other.ledgers);
      return true;
    }
  }

  private static Set<String> sources(Collection<Run> runs) {
    return runs.stream()
        .flatMap(run -> run.chunks().stream())
        .map(Chunk::source)
        .collect(Collectors.toSet());
  }

  private static DataException nothingUsable(
      List<String> names, List<Run> runs, List<Problem> problems) {
    String first = problems.isEmpty() ? "" : problems.get(0).toString();
    String trouble =
        problems.size() < 2 ? first : first + " (and " + (problems.size() - 1) + " more)";
    if (runs.stream().allMatch(run -> run.pieces().isEmpty())) {
      return new DataException(trouble);
    }
    // JFR writes the description of a new event type only at its next flush.
    boolean died =
        runs.stream()
            .flatMap(run -> run.pieces().stream())
            .anyMatch(piece -> piece.crashed() || !piece.chunk().header().finished());
    return new DataException(
        String.join(", ", names)
            + ": no memtrace events. Record a program that calls the io.memtrace library, or start"
            + " an unchanged one with: memtrace run -- java ..."
            + (died
                ? " A JVM that dies within a second of the library's first call also leaves none."
                : "")
            + (trouble.isEmpty() ? "" : " Some of the input is unreadable: " + trouble));
  }
}
