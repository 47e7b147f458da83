package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.result.ProcessFigures;
import java.util.List;

/** What one process still holds. In both lists the growing come first, and then the largest. */
public record Leaks(ProcessFigures process, List<Holder> holders, List<LibraryHolder> libraries) {}
