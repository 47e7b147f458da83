package io.memtrace.analyzer.model;

/**
 * All mappings of one file in {@code mapped:file}, as last read. Both sizes are in whole pages, and
 * count a page once for each mapping of it.
 */
public record MappedFile(String name, long mapped, long resident) {
  public static final String SPACE = "mapped:file";
}
