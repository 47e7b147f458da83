package io.memtrace.analyzer.leaks;

import io.memtrace.analyzer.result.ProcessFigures;
import java.util.List;

/** What one process still holds. Growing holders come first, and then the largest. */
public record Leaks(ProcessFigures process, List<Holder> holders) {}
