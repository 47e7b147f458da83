package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.TimeRange;

/** A time in which a timeline cannot be trusted. */
public record Gap(Warning.Code cause, TimeRange when) {}
