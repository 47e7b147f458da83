package io.memtrace.analyzer.report.leaks;

import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.growth.Growth;
import io.memtrace.analyzer.analysis.growth.Holder;
import io.memtrace.analyzer.report.Analyzer;
import java.util.ArrayList;
import java.util.List;

/** What one process still holds. */
record Leaks(Analyzer.Subject subject, ProcessFigures process, List<Holder> holders) {
  static List<Leaks> find(Analyzer analyzer) {
    List<Leaks> all = new ArrayList<>();
    for (Analyzer.Subject subject : analyzer.subjects()) {
      try (Growth growth = new Growth(subject.window())) {
        ProcessFigures process = analyzer.analyze(subject, growth);
        all.add(new Leaks(subject, process, growth.holders(process)));
      }
    }
    return all;
  }
}
