package io.memtrace.analyzer.analysis;

import java.util.OptionalLong;

/**
 * The whole process's result in one space.
 *
 * @param peakTime when it first reached its peak; absent in a light recording
 * @param complete false once a release has failed there
 */
public record SpaceFigures(
    String name, MeasuredValues figures, OptionalLong peakTime, boolean complete) {}
