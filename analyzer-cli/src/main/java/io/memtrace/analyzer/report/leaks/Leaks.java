package io.memtrace.analyzer.report.leaks;

import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.growth.Holder;
import io.memtrace.analyzer.analysis.growth.LeaksBuilder;
import io.memtrace.analyzer.report.AnalysisRun;
import java.util.ArrayList;
import java.util.List;

/** What one process still holds. */
record Leaks(AnalysisRun.Subject subject, ProcessFigures process, List<Holder> holders) {
  static List<Leaks> find(AnalysisRun analyzer) {
    List<Leaks> all = new ArrayList<>();
    for (AnalysisRun.Subject subject : analyzer.subjects()) {
      try (LeaksBuilder growth = new LeaksBuilder(subject.window())) {
        ProcessFigures process = analyzer.analyze(subject, growth);
        all.add(new Leaks(subject, process, growth.holders(process)));
      }
    }
    return all;
  }
}
