package io.memtrace.spark;

import io.memtrace.analyzer.fleet.FileGroup;
import io.memtrace.analyzer.fleet.FileSurvey;
import io.memtrace.analyzer.fleet.Grouping;
import io.memtrace.analyzer.fleet.Summaries;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.spark.Tasks.LocatedGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.util.SerializableConfiguration;

/**
 * What the driver does. It lists the files, has them surveyed, groups them by JVM, and has each
 * group summarized. It sees names, surveys and summaries, and never a recording.
 *
 * @param leastTasks for each of the two steps, if there are that many files
 */
record FleetJob(JavaSparkContext spark, int leastTasks) {
  private static final Pattern LOCAL_ATTEMPTS = Pattern.compile(",\\s*(\\d+)]");

  /** Several tasks for each core even out their different lengths. */
  FleetJob(JavaSparkContext spark) {
    this(spark, 4 * spark.defaultParallelism());
  }

  Summaries summarize(List<String> inputs, OwnCode own) {
    Listing listing = Listing.of(inputs, spark.hadoopConfiguration());
    SerializableConfiguration hadoop = new SerializableConfiguration(spark.hadoopConfiguration());
    Tasks tasks = new Tasks(spark.broadcast(hadoop), attempts(), own.packages());

    List<List<HadoopFile>> files =
        Batches.of(listing.files().values(), HadoopFile::bytes, leastTasks);
    List<List<FileSurvey>> surveys = run("Find each file's process", files, tasks::survey);
    Grouping grouping = Grouping.of(surveys.stream().flatMap(List::stream).toList());

    List<LocatedGroup> located = grouping.groups().stream().map(g -> locate(g, listing)).toList();
    List<List<LocatedGroup>> groups = Batches.of(located, each -> each.group().bytes(), leastTasks);
    List<Summaries> parts =
        new ArrayList<>(run("Summarize each process", groups, tasks::summarize));
    parts.add(Summaries.ofSkipped(listing.skipped()));
    parts.add(Summaries.ofSkipped(grouping.skipped()));
    return Summaries.merge(parts);
  }

  private static LocatedGroup locate(FileGroup group, Listing listing) {
    return new LocatedGroup(group, group.files().stream().map(listing.files()::get).toList());
  }

  private <T, R> List<R> run(String description, List<T> batches, Function<T, R> task) {
    spark.setJobDescription(description);
    try {
      return spark.parallelize(batches, Math.max(1, batches.size())).map(task).collect();
    } finally {
      spark.setJobDescription(null);
    }
  }

  /** Local mode ignores the setting, and tries once unless it is started as "local[CORES,N]". */
  private int attempts() {
    if (!spark.isLocal()) {
      return spark.getConf().getInt("spark.task.maxFailures", 4);
    }
    Matcher given = LOCAL_ATTEMPTS.matcher(spark.master());
    return given.find() ? Integer.parseInt(given.group(1)) : 1;
  }
}
