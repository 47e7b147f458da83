package io.memtrace.analyzer.fleet;

/** Processes for which this is equal show the same kinds of holder, and can be compared. */
record WayRecorded(boolean agent, boolean residentSize) {}
