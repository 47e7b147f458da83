package io.memtrace.spark;

import io.memtrace.analyzer.fleet.FileGroup;
import io.memtrace.analyzer.fleet.FileSurvey;
import io.memtrace.analyzer.fleet.Summaries;
import io.memtrace.analyzer.model.OwnCode;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * What the executors do: the two steps of {@code memtrace fleet} that read files.
 *
 * @param attempts how often Spark tries a task
 * @param ownPackages those of {@link OwnCode}
 */
record Tasks(Broadcast<SerializableConfiguration> hadoop, int attempts, List<String> ownPackages)
    implements Serializable {
  /** One JVM's files, and where they are. */
  record LocatedGroup(FileGroup group, List<HadoopFile> files) implements Serializable {}

  List<FileSurvey> survey(List<HadoopFile> batch) throws IOException {
    List<FileSurvey> surveys = new ArrayList<>();
    try (LocalCopies copies = newCopies()) {
      for (HadoopFile file : batch) {
        copies
            .switchTo(List.of(file))
            .forEach((name, path) -> surveys.add(FileSurvey.of(name, path)));
      }
      surveys.add(new FileSurvey(List.of(), copies.skipped()));
    }
    return surveys;
  }

  Summaries summarize(List<LocatedGroup> batch) throws IOException {
    List<Summaries> parts = new ArrayList<>();
    // In this order, an archive of many JVMs is copied once for all of them.
    Comparator<LocatedGroup> byFile = Comparator.comparing(each -> each.files().get(0).name());
    try (LocalCopies copies = newCopies()) {
      for (LocatedGroup each : batch.stream().sorted(byFile).toList()) {
        Map<String, Path> local = copies.switchTo(each.files());
        if (!local.isEmpty()) {
          parts.add(summarize(each.group(), local));
        }
      }
      parts.add(Summaries.ofSkipped(copies.skipped()));
    }
    return Summaries.merge(parts);
  }

  /** A file may have gone since the survey, as the oldest of a running JVM's do. */
  private Summaries summarize(FileGroup group, Map<String, Path> local) {
    List<String> left = group.files().stream().filter(local::containsKey).toList();
    return new FileGroup(group.source(), left, group.members(), group.bytes())
        .summarize(name -> Objects.requireNonNull(local.get(name)), new OwnCode(ownPackages));
  }

  private LocalCopies newCopies() {
    int attempt = TaskContext.get().attemptNumber() + 1;
    return new LocalCopies(hadoop.value().value(), attempt >= attempts);
  }
}
