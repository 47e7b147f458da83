package io.memtrace.analyzer.top;

import io.memtrace.analyzer.attach.AgentStatus;
import java.time.Instant;

/**
 * One look at a process.
 *
 * @param resident 0 if it cannot be told
 * @param limit the container's, or 0
 */
record Reading(long pid, Instant time, AgentStatus status, long resident, long limit) {}
