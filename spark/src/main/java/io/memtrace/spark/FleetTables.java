package io.memtrace.spark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import io.memtrace.analyzer.fleet.FindingSummary;
import io.memtrace.analyzer.fleet.Fleet;
import io.memtrace.analyzer.fleet.HolderId;
import io.memtrace.analyzer.fleet.Outlier;
import io.memtrace.analyzer.fleet.ProcessSummary;
import io.memtrace.analyzer.fleet.Replica;
import io.memtrace.analyzer.why.Explanation.Resident;
import io.memtrace.analyzer.words.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A fleet as tables. {@code docs/spark.md} lists the columns, which are kept in every release. */
final class FleetTables {
  /** The number is the process's place in the summary's JSON. Its source need not be unique. */
  private record ProcessRow(int number, Replica replica) {
    ProcessSummary process() {
      return replica.process();
    }

    @Nullable Long resident(Function<Resident, Long> figure) {
      return Optional.ofNullable(process().resident()).map(figure).orElse(null);
    }
  }

  private record FindingRow(ProcessRow owner, int rank, FindingSummary finding, boolean outlier) {
    HolderId holder() {
      return finding.holder();
    }
  }

  private static final Table<ProcessRow> PROCESSES =
      new Table<ProcessRow>()
          .column("process INT", ProcessRow::number)
          .column("source STRING", row -> row.process().source())
          .column("host STRING", row -> row.process().host())
          .column("pid BIGINT", row -> row.process().pid())
          .column("start_time TIMESTAMP", row -> Instant.EPOCH.plusNanos(row.process().from()))
          .column("end_time TIMESTAMP", row -> Instant.EPOCH.plusNanos(row.process().to()))
          .column("age_ns BIGINT", row -> row.process().ageNanos())
          .column("ended STRING", row -> key(row.process().ended()))
          .column("resident_first BIGINT", row -> row.resident(Resident::first))
          .column("resident_last BIGINT", row -> row.resident(Resident::last))
          .column("resident_peak BIGINT", row -> row.resident(Resident::peak))
          .column("resident_limit BIGINT", row -> row.process().limit())
          .column("verdict STRING", row -> row.replica().verdict().key())
          .column("summary STRING", row -> row.process().headline())
          .column(
              "warnings ARRAY<STRING>",
              row -> row.process().warnings().stream().map(each -> each.code().key()).toArray());

  private static final Table<FindingRow> FINDINGS =
      new Table<FindingRow>()
          .column("process INT", row -> row.owner().number())
          .column("source STRING", row -> row.owner().process().source())
          .column("rank INT", FindingRow::rank)
          .column("cause STRING", row -> row.holder().cause().key())
          .column("space STRING", row -> row.holder().space())
          .column("library STRING", row -> row.holder().library())
          .column("path ARRAY<STRING>", row -> row.holder().path().toArray())
          .column("site STRING", row -> row.holder().site())
          .column("last_seen STRING", row -> row.holder().lastSeen())
          .column("name STRING", row -> row.holder().name())
          .column("grew BIGINT", row -> row.finding().grew())
          .column("now BIGINT", row -> row.finding().now())
          .column("basis STRING", row -> key(row.finding().basis()))
          .column("estimated BOOLEAN", row -> row.finding().estimated())
          .column("trend STRING", row -> key(row.finding().trend()))
          .column("bytes_per_second DOUBLE", row -> row.finding().bytesPerSecond())
          .column("maybe_garbage BOOLEAN", row -> row.finding().maybeGarbage())
          .column("outlier BOOLEAN", FindingRow::outlier)
          .column("what STRING", row -> row.finding().what())
          .column("advice STRING", row -> row.finding().advice());

  private FleetTables() {}

  static Dataset<Row> processes(Fleet fleet, SparkSession session) {
    return PROCESSES.of(processRows(fleet), session);
  }

  static Dataset<Row> findings(Fleet fleet, SparkSession session) {
    Map<ProcessSummary, Set<FindingSummary>> outliers =
        fleet.outliers().stream()
            .collect(groupingBy(Outlier::process, mapping(Outlier::finding, toSet())));
    List<FindingRow> rows = new ArrayList<>();
    for (ProcessRow owner : processRows(fleet)) {
      Set<FindingSummary> odd = outliers.getOrDefault(owner.process(), Set.of());
      int rank = 0;
      for (FindingSummary finding : owner.process().findings()) {
        rows.add(new FindingRow(owner, ++rank, finding, odd.contains(finding)));
      }
    }
    return FINDINGS.of(rows, session);
  }

  private static List<ProcessRow> processRows(Fleet fleet) {
    List<Replica> replicas = fleet.replicas();
    return IntStream.range(0, replicas.size())
        .mapToObj(number -> new ProcessRow(number, replicas.get(number)))
        .toList();
  }

  private static @Nullable String key(@Nullable Enum<?> constant) {
    return constant == null ? null : Text.key(constant);
  }
}
