package io.memtrace.analyzer.report.flame;

import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A line {@code a;b;c WEIGHT} for each path's own share, as flame graph tools read it. */
public final class FoldedReport {
  private FoldedReport() {}

  /** Returns the notes that the format has no place for. */
  public static List<String> write(
      List<ProcessFigures> processes, Options options, OutputStream out) throws IOException {
    Flame flame = Flame.of(processes, options);
    write(flame.roots(), "", out);
    return flame.notes();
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
