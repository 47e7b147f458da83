import org.jspecify.annotations.NullMarked;

/** The {@code memtrace} command. It runs from one jar on the class path. */
@NullMarked
module io.memtrace.analyzer.cli {
  requires static org.jspecify;
  requires com.fasterxml.jackson.databind;
  requires info.picocli;
  requires io.memtrace.analyzer.core;
  requires io.memtrace.analyzer.report;
  requires jdk.attach;
  requires org.jline.terminal;
}
