package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.TimeRange;

/** A time in which a timeline cannot be trusted. */
public record Gap(Warning.Code cause, TimeRange when) {}
