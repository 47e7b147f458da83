package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.model.OwnCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Summarizes files on all cores of this machine. A core has one file or one JVM open at a time. */
public final class LocalFleet {
  /** Each core needs a heap of its own for the process that it reads. */
  private static final long HEAP_PER_THREAD = 48 << 20;

  private LocalFleet() {}

  /** {@code files} has each file under the name that reports are to call it. */
  public static Summaries summarize(Map<String, Path> files, OwnCode own, Progress progress) {
    Function<String, Path> local = name -> Objects.requireNonNull(files.get(name));
    progress.begin("Reading", files.size());
    List<FileSurvey> surveys =
        onAllCores(
            List.copyOf(files.keySet()),
            name -> {
              FileSurvey survey = FileSurvey.of(name, local.apply(name));
              progress.advance(1);
              return survey;
            });
    progress.end();
    Grouping grouping = Grouping.of(surveys);
    progress.begin("Analyzing", grouping.groups().stream().mapToLong(FileGroup::bytes).sum());
    List<Summaries> parts =
        onAllCores(
            grouping.groups(),
            group -> {
              Summaries part = group.summarize(local, own);
              progress.advance(group.bytes());
              return part;
            });
    progress.end();
    parts.add(Summaries.ofSkipped(grouping.skipped()));
    return Summaries.merge(parts);
  }

  /** Not a parallel stream, whose threads would start another file while they wait inside one. */
  private static <T, R> List<R> onAllCores(List<T> items, Function<T, R> work) {
    Runtime runtime = Runtime.getRuntime();
    long threads = Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_THREAD);
    ExecutorService pool = Executors.newFixedThreadPool((int) Math.max(1, threads));
    try {
      List<CompletableFuture<R>> results =
          items.stream()
              .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), pool))
              .toList();
      return new ArrayList<>(results.stream().map(CompletableFuture::join).toList());
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e;
    } finally {
      pool.shutdownNow();
    }
  }
}
