package io.memtrace.analyzer.analysis;

/** What a path itself held in a space at some moment, without the paths below it. */
public record HeldBytes(ScopePath path, LiveSpace space, long bytes, long count) {}
