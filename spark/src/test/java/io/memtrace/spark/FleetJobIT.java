package io.memtrace.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memtrace.analyzer.DataException;
import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.fleet.ProcessSummary;
import io.memtrace.analyzer.fleet.Skipped;
import io.memtrace.analyzer.fleet.Summaries;
import io.memtrace.analyzer.model.OwnCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The job in local mode, where Spark tries each task twice. */
@EnabledForJreRange(maxVersion = 22, disabledReason = "Spark 4.1's Hadoop fails from JDK 23 on")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Hadoop needs winutils.exe there")
class FleetJobIT {
  private static final long OUTLIER_BYTES =
      DyingService.ROUNDS * Recordings.MEBIBYTES.get(0) * (1L << 20);

  @TempDir static Path scratch;
  private static SparkSession session;
  private static JavaSparkContext spark;
  private static Path fleet;
  private static Path report;
  private static String printed;

  @BeforeAll
  static void runTheJob() throws Exception {
    Future<Path> recorded = ForkJoinPool.commonPool().submit(() -> Recordings.makeIn(scratch));
    session =
        Main.newSession()
            .master("local[2,2]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
            .config("spark.hadoop.fs.remote.impl", RemoteFileSystem.class.getName())
            .getOrCreate();
    spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    fleet = recorded.get();
    report = scratch.resolve("report");
    printed = run(fleet.toString(), remote(report));
  }

  @AfterAll
  static void stopSpark() {
    session.stop();
  }

  @ParameterizedTest
  @CsvSource({"json,json", "text,txt", "html,html"})
  void bothEnginesWriteTheSameSummary(String format, String extension) throws Exception {
    assertThat(report.resolve("summary." + extension))
        .content(UTF_8)
        .isEqualTo(Recordings.byFleetCommand(fleet, format));
  }

  @Test
  void theTextIsPrintedToo() {
    assertThat(report.resolve("summary.txt")).content(UTF_8).isEqualTo(printed);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 100})
  void neitherOrderNorPartitioningChangesTheSummary(int tasks) throws IOException {
    List<String> files =
        new ArrayList<>(Recordings.filesIn(fleet).stream().map(Path::toString).toList());
    Collections.shuffle(files, new Random(tasks));

    Summaries shuffled = new FleetJob(spark, tasks).summarize(files, OwnCode.DEFAULT);

    assertThat(shuffled).isEqualTo(summarize(fleet.toString()));
    assertThat(shuffled.processes()).hasSameSizeAs(Recordings.MEBIBYTES);
    assertThat(shuffled.skipped())
        .extracting(each -> fleet.relativize(Path.of(each.source())).toString())
        .containsExactly("copy-of-2.jfr.gz", "empty.jfr", "notes.txt");
  }

  @Test
  void chunksThatAGlobFindsInSeveralFoldersAreOneProcess() {
    List<ProcessSummary> found = summarize(remote(fleet) + "/hour-*/*.jfr").processes();

    assertThat(found).hasSize(1);
    assertThat(found.get(0).source()).startsWith(remote(fleet));
    assertThat(found.get(0).findings().get(0).now()).isEqualTo(OUTLIER_BYTES);
  }

  @Test
  void aGlobMatchesANameWithAColonAndKeepsThePathAsItWasWritten() {
    Listing listing =
        Listing.of(List.of(scratch + "/fl?et/{pod,notes}*"), spark.hadoopConfiguration());

    assertThat(listing.files())
        .containsOnlyKeys(fleet + "/pod <1> 10:30.jfr", fleet + "/notes.txt");
  }

  @Test
  void aMalformedGlobIsWrongUsage() {
    assertThatThrownBy(() -> Listing.of(List.of(fleet + "/[a"), spark.hadoopConfiguration()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("'[a' is neither");
  }

  @Test
  void aFailureThatMayPassIsRetriedAndOneThatStaysIsListed() throws IOException {
    Path folder = Files.createDirectories(scratch.resolve("troubled/secret")).getParent();
    Files.copy(fleet.resolve("2.jfr.gz"), folder.resolve("flaky.jfr.gz"));
    Files.copy(fleet.resolve("2.jfr.gz"), folder.resolve("down.jfr.gz"));
    Files.copy(fleet.resolve("2.jfr.gz"), folder.resolve("secret.jfr.gz"));
    Files.copy(fleet.resolve("hour-0/part-9.jfr"), folder.resolve("vanishing.jfr"));
    String name = remote(folder);
    Files.createDirectory(folder.resolve("bare"));

    Summaries result = summarize(name, name + "/none-*", name + "/bare");

    assertThat(result.processes())
        .extracting(ProcessSummary::source)
        .containsExactly(name + "/flaky.jfr.gz");
    assertThat(result.skipped())
        .containsExactly(
            new Skipped(name + "/bare", "has no JFR recording in it"),
            new Skipped(name + "/down.jfr.gz", "cannot be read (Connection reset)"),
            new Skipped(name + "/none-*", "no such file or folder"),
            new Skipped(name + "/secret", "cannot be read (Permission denied)"),
            new Skipped(name + "/secret.jfr.gz", "cannot be read (Permission denied)"),
            new Skipped(name + "/vanishing.jfr", "cannot be read (File does not exist)"));
    assertThat(RemoteFileSystem.OPENED)
        .containsEntry("flaky.jfr.gz", List.of(0, 1, 0, 1))
        .containsEntry("down.jfr.gz", List.of(0, 1))
        .containsEntry("secret.jfr.gz", List.of(0));
  }

  @Test
  void anOutageWhileListingEndsTheJob() throws IOException {
    String down = remote(Files.createDirectory(scratch.resolve("down")));

    assertThatThrownBy(() -> summarize(fleet.toString(), down))
        .isInstanceOf(DataException.class)
        .hasMessage(down + ": cannot be listed: Connection reset");
  }

  @Test
  void aTaskKeepsOnlyTheCopiesThatItStillNeeds() throws IOException {
    HadoopFile zip = new HadoopFile("zip", fleet.resolve("a.zip").toUri(), 1);
    HadoopFile notes = new HadoopFile("notes", fleet.resolve("notes.txt").toUri(), 1);
    Path last;
    try (LocalCopies copies = new LocalCopies(spark.hadoopConfiguration(), false)) {
      Path first = copies.switchTo(List.of(zip)).get("zip");
      assertThat(copies.switchTo(List.of(zip, notes))).containsEntry("zip", first);

      last = copies.switchTo(List.of(notes)).get("notes");
      assertThat(first).doesNotExist();
      assertThat(last).hasContent("no recording");
    }
    assertThat(last).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "fleet", "fleet/notes.txt"})
  void nothingIsOverwritten(String output) throws IOException {
    List<Path> before = Recordings.filesIn(scratch);

    assertThatThrownBy(() -> run(fleet.toString(), scratch.resolve(output).toString()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("nothing is overwritten");
    assertThat(Recordings.filesIn(scratch)).isEqualTo(before);
  }

  @Test
  void withoutAnyProcessTheFolderStaysEmptyForAnotherTry() {
    Path output = scratch.resolve("nothing");

    assertThatThrownBy(() -> run(fleet.resolve("notes.txt").toString(), output.toString()))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("notes.txt");
    assertThat(output).isEmptyDirectory();
  }

  @Test
  void theManualsQueriesFindTheOutlierAndTheManualNamesEveryColumn() throws IOException {
    String manual = Files.readString(Recordings.ROOT.resolve("docs/spark.md"));
    List<List<Row>> answers =
        Pattern.compile("(?s)```sql\n(.*?);\n```")
            .matcher(manual.replace("hdfs:///report", report.toString()))
            .results()
            .flatMap(block -> Pattern.compile(";\n").splitAsStream(block.group(1)))
            .map(statement -> session.sql(statement).collectAsList())
            .filter(rows -> !rows.isEmpty())
            .toList();

    assertThat(answers).hasSize(3);
    Row holder = answers.get(0).get(0);
    assertThat(holder.<String>getAs("site")).startsWith("DyingService.main:");
    assertThat(holder.<Long>getAs("processes")).isEqualTo(5);
    assertThat(holder.<Long>getAs("highest")).isEqualTo(OUTLIER_BYTES);
    assertThat(answers.get(1))
        .extracting(row -> row.<Long>getAs("now"))
        .containsExactly(OUTLIER_BYTES);
    assertThat(answers.get(2).stream().mapToLong(row -> row.<Long>getAs("processes")).sum())
        .isEqualTo(5);
    for (String table : List.of("processes", "findings")) {
      assertThat(session.table(table).columns())
          .allMatch(name -> manual.contains("`" + name + "`"));
    }
  }

  private static String remote(Path path) {
    return RemoteFileSystem.SCHEME + ":" + path;
  }

  private static Summaries summarize(String... inputs) {
    return new FleetJob(spark).summarize(List.of(inputs), OwnCode.DEFAULT);
  }

  private static String run(String input, String output) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CommandLine.populateCommand(new Main(), input, "--output", output, "--all").run(session, out);
    return out.toString(UTF_8);
  }
}
