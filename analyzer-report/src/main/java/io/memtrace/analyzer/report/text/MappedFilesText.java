package io.memtrace.analyzer.report.text;

import io.memtrace.analyzer.model.MappedFile;
import io.memtrace.analyzer.report.page.Page;
import io.memtrace.analyzer.report.page.Table;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import io.memtrace.analyzer.words.Units;
import java.util.List;

/** Lists the largest mapped files. */
final class MappedFilesText {
  private static final int ROWS = 5;

  private MappedFilesText() {}

  static void print(ProcessFigures process, boolean all, Page page) {
    List<MappedFile> files = process.footprint().mappedFiles();
    if (files.isEmpty()) {
      return;
    }
    page.gap();
    new Table<MappedFile>("Largest mapped files", file -> Text.label(file.name()))
        .keepingEnd()
        .column("Mapped", 8, file -> Units.size(file.mapped()))
        .column("Resident", 9, file -> Units.size(file.resident()))
        .print(all ? files : files.subList(0, Math.min(ROWS, files.size())), page);
    if (!all && files.size() > ROWS) {
      page.note(Units.count(files.size() - ROWS) + " more not shown. Use --all.");
    }
  }
}
