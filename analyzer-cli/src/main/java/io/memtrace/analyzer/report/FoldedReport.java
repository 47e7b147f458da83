package io.memtrace.analyzer.report;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A line {@code a;b;c WEIGHT} for each path's own share, as flame graph tools read it. */
final class FoldedReport implements Report {
  private List<String> notes = List.of();

  @Override
  public void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException {
    Flame flame = Flame.of(analyzer.analyzeAll(), options);
    notes = flame.notes();
    write(flame.roots(), "", out);
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  private static void write(List<Flame.Box> boxes, String above, OutputStream out)
      throws IOException {
    for (Flame.Box box : boxes) {
      // The format has no escapes, so a label's semicolons become ones that only look the same.
      String stack = above + Text.label(box.label()).replace(';', '；');
      if (box.own() > 0) {
        out.write((stack + " " + box.own() + "\n").getBytes(StandardCharsets.UTF_8));
      }
      write(box.children(), stack + ";", out);
    }
  }
}
