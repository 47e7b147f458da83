package io.memtrace.analyzer.analysis.growth;

import io.memtrace.analyzer.analysis.ProcessFigures;
import java.util.List;

/** What one process still holds. Growing holders come first, and then the largest. */
public record Leaks(ProcessFigures process, List<Holder> holders) {}
