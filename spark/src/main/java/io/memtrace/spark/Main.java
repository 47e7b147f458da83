package io.memtrace.spark;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.report.options.Style;
import io.memtrace.analyzer.report.text.FleetText;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code spark-submit} starts. Its exit statuses are those of the memtrace command. */
@Command(
    name = "spark-submit memtrace-spark.jar",
    description = "Does what memtrace fleet does, on a Spark cluster, and writes tables too.",
    sortOptions = false,
    footer = {
      "",
      "Example:",
      "  spark-submit --master yarn memtrace-spark.jar hdfs:///jfr -o hdfs:///report"
    })
public final class Main implements Callable<Integer> {
  private static final int WRONG_USAGE = 2;
  private static final int UNUSABLE = 3;

  @Parameters(
      arity = "1..*",
      paramLabel = "RECORDING",
      description =
          "A .jfr file, a gzip or zip file, a folder or a glob, on any Hadoop file system.")
  private List<String> inputs = List.of();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FOLDER",
      description = "A new or empty folder, for the summary and the Parquet tables.")
  private String output = "";

  @Option(names = "--all", description = "Leave nothing out of the text.")
  private boolean all;

  @Option(
      names = "--own",
      paramLabel = "PACKAGE",
      description = "Name sites by the innermost frame in this package. May be repeated.")
  private List<String> packages = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  @SuppressWarnings("UnusedVariable") // picocli reads it.
  private boolean help;

  Main() {}

  public static void main(String[] arguments) {
    int status =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure))
            .execute(arguments);
    // In cluster mode, YARN's application master runs this method and must outlive it.
    if (status != 0) {
      System.exit(status);
    }
  }

  @Override
  public Integer call() throws IOException {
    try (SparkSession session = newSession().getOrCreate()) {
      run(session, System.out);
    }
    return 0;
  }

  static SparkSession.Builder newSession() {
    return SparkSession.builder()
        // Many clusters default to Kryo, whose version in Spark cannot write a record.
        .config("spark.serializer", JavaSerializer.class.getName())
        // Snappy loads the wrong native library on a glibc machine that also has musl.
        .config("spark.sql.parquet.compression.codec", "gzip")
        .config("spark.sql.datetime.java8API.enabled", true)
        .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
  }

  void run(SparkSession session, OutputStream out) throws IOException {
    OwnCode own = OwnCode.parse(packages);
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    OutputFolder folder = OutputFolder.prepare(output, spark.hadoopConfiguration());
    Fleet fleet = Fleet.of(new FleetJob(spark).summarize(inputs, own));
    folder.write(fleet, all, session);
    FleetText.write(fleet, Style.PLAIN, all, out);
  }

  /** Spark's own failures keep their stack trace. */
  private static int explain(Exception failure) {
    if (failure instanceof UsageException || failure instanceof DataException) {
      System.err.println("memtrace: " + Text.visible(String.valueOf(failure.getMessage())));
    } else {
      failure.printStackTrace(System.err);
    }
    return failure instanceof UsageException ? WRONG_USAGE : UNUSABLE;
  }
}
