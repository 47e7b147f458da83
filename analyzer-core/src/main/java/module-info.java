import org.jspecify.annotations.NullMarked;

/** From recordings to results. It has no public API: only memtrace's own modules may use it. */
@NullMarked
@SuppressWarnings("module") // Those that it exports to are built later.
module io.memtrace.analyzer.core {
  requires static org.jspecify;
  requires com.carrotsearch.hppc;
  requires org.jline.terminal;

  exports io.memtrace.analyzer to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.model to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.words to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.event to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.result to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.leaks to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.why to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.diff to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.budget to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.query to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.fleet to
      io.memtrace.analyzer.report,
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.listener to
      io.memtrace.analyzer.report;
  exports io.memtrace.analyzer.blocks to
      io.memtrace.analyzer.report;
  exports io.memtrace.analyzer.timeline to
      io.memtrace.analyzer.report;
  exports io.memtrace.analyzer.input to
      io.memtrace.analyzer.cli;
  exports io.memtrace.analyzer.recording to
      io.memtrace.analyzer.cli;
}
