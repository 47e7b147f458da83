package io.memtrace.analyzer.report;

import io.memtrace.analyzer.report.export.CsvReport;
import io.memtrace.analyzer.report.export.PerfettoReport;
import io.memtrace.analyzer.report.export.PprofReport;
import io.memtrace.analyzer.report.export.RaftCsvReport;
import io.memtrace.analyzer.report.html.HtmlReport;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The formats of {@code memtrace analyze}, and the file endings that imply them. */
@SuppressWarnings("ImmutableEnumChecker") // Constructor references and List.of have no state.
public enum Format {
  TEXT(TextReport::new, ".txt"),
  JSON(JsonReport::new, ".json"),
  CELERITAS(CeleritasReport::new),
  FOLDED(FoldedReport::new, ".folded"),
  FLAMEGRAPH(FlameGraphReport::new, ".svg"),
  HTML(HtmlReport::new, ".html", ".htm"),
  CSV(CsvReport::new, ".csv"),
  RAFT_CSV(RaftCsvReport::new),
  PPROF(PprofReport::new, ".pb.gz", ".pprof"),
  TRACE(PerfettoReport::new);

  private final Supplier<Report> report;
  private final List<String> endings;

  Format(Supplier<Report> report, String... endings) {
    this.report = report;
    this.endings = List.of(endings);
  }

  public static Optional<Format> ofFileName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(f -> f.endings.stream().anyMatch(lower::endsWith))
        .findFirst();
  }

  public Report report() {
    return report.get();
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
