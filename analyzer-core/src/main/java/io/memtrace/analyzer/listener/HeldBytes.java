package io.memtrace.analyzer.listener;

import io.memtrace.analyzer.model.ScopePath;

/** What a path itself held in a space at some moment, without the paths below it. */
public record HeldBytes(ScopePath path, LiveSpace space, long bytes, long count) {}
