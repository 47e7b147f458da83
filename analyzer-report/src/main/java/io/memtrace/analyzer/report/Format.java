package io.memtrace.analyzer.report;

import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.csv.CsvReport;
import io.memtrace.analyzer.report.csv.RaftCsvReport;
import io.memtrace.analyzer.report.flame.FlameGraphReport;
import io.memtrace.analyzer.report.flame.FoldedReport;
import io.memtrace.analyzer.report.html.HtmlReport;
import io.memtrace.analyzer.report.json.CeleritasReport;
import io.memtrace.analyzer.report.json.JsonReport;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.perfetto.PerfettoReport;
import io.memtrace.analyzer.report.pprof.PprofReport;
import io.memtrace.analyzer.report.text.TextReport;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats of {@code memtrace analyze}, and the file endings that imply them. */
@SuppressWarnings("ImmutableEnumChecker") // List.of has no state.
public enum Format {
  TEXT(".txt"),
  JSON(".json"),
  CELERITAS,
  FOLDED(".folded"),
  FLAMEGRAPH(".svg"),
  HTML(".html", ".htm"),
  CSV(".csv"),
  RAFT_CSV,
  PPROF(".pb.gz", ".pprof"),
  TRACE;

  private final List<String> endings;

  Format(String... endings) {
    this.endings = List.of(endings);
  }

  /** The format that was asked for, or the one that the file's name implies, or text. */
  public static Format of(@Nullable Format asked, @Nullable Path file) {
    if (asked != null) {
      return asked;
    }
    String name = file == null ? "" : file.toString().toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(format -> format.endings.stream().anyMatch(name::endsWith))
        .findFirst()
        .orElse(TEXT);
  }

  public boolean holdsOneProcess() {
    return this == CELERITAS || this == RAFT_CSV;
  }

  /** Whether a reader sees the warnings in it. If not, the command prints them beside it. */
  public boolean showsCaveats() {
    return this == TEXT || this == HTML;
  }

  /**
   * Analyzes the processes, hands the results to this format's writer, and returns them. The three
   * formats that have a row for each event write it as the replay goes.
   *
   * @param notes gets what a reader must know of the output, and it has no place for
   */
  public List<ProcessFigures> write(
      List<AnalysisRun> runs, Options options, List<String> notes, OutputStream out)
      throws IOException {
    List<ProcessFigures> processes = new ArrayList<>();
    switch (this) {
      case TEXT -> TextReport.write(analyze(runs, processes), options, out);
      case JSON -> processes.addAll(JsonReport.write(runs, options, out));
      case CELERITAS -> processes.add(CeleritasReport.write(runs.get(0), out));
      case FOLDED -> notes.addAll(FoldedReport.write(analyze(runs, processes), options, out));
      case FLAMEGRAPH -> FlameGraphReport.write(analyze(runs, processes), options, out);
      case HTML -> processes.addAll(HtmlReport.write(runs, options, out));
      case PPROF -> PprofReport.write(analyze(withLines(runs), processes), options, out);
      case CSV -> processes.addAll(CsvReport.write(runs, options, out));
      case RAFT_CSV -> processes.add(RaftCsvReport.write(runs.get(0), out));
      case TRACE -> processes.addAll(PerfettoReport.write(runs, options, out));
    }
    notes.addAll(leftOut(processes, options));
    return processes;
  }

  /** Tells of the totals-only spaces that a reader could miss in this format. */
  private List<String> leftOut(List<ProcessFigures> processes, Options options) {
    Stream<String> missed =
        processes.stream()
            .flatMap(process -> process.spaces().stream())
            .filter(space -> space.totalsOnly() && options.shows(space.name()))
            .filter(space -> options.space() != null || !space.isMinor())
            .map(SpaceFigures::name)
            .distinct();
    return switch (this) {
      case TEXT, JSON, HTML, TRACE -> List.of();
      case FOLDED, FLAMEGRAPH, PPROF -> options.passedOver(processes);
      case CSV ->
          missed
              .filter(space -> options.space() == null)
              .map(
                  space ->
                      space
                          + " is totals-only. For its changes at each checkpoint, add --space "
                          + space)
              .toList();
      case CELERITAS, RAFT_CSV ->
          missed
              .map(space -> "This format has no place for " + space + ". Try --format json")
              .toList();
    };
  }

  /** A profile has a place for lines, and its reader adds them up by function. */
  private static List<AnalysisRun> withLines(List<AnalysisRun> runs) {
    return runs.stream()
        .map(run -> run.with(run.stacks(), new FrameOptions(true, run.frames().own())))
        .toList();
  }

  private static List<ProcessFigures> analyze(List<AnalysisRun> runs, List<ProcessFigures> into) {
    runs.forEach(run -> into.add(run.figures()));
    return into;
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return Text.key(this).replace('_', '-');
  }
}
