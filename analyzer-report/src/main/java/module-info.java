import org.jspecify.annotations.NullMarked;

/** From results to text, JSON, HTML and the formats of other tools. */
@NullMarked
@SuppressWarnings("module") // Those that it exports to are built later.
module io.memtrace.analyzer.report {
  requires static org.jspecify;
  requires com.carrotsearch.hppc;
  requires com.fasterxml.jackson.databind;
  requires io.memtrace.analyzer.core;

  exports io.memtrace.analyzer.report to
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.report.options to
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.report.page to
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.report.text to
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.report.flame to
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.report.html to
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.report.json to
      io.memtrace.analyzer.cli;
}
