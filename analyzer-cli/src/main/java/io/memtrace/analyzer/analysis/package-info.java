/**
 * From one process's events to its figures. {@link io.memtrace.analyzer.analysis.Replay} replays
 * them once. Its memory follows the paths and the open blocks, not the length of the recording.
 * What needs single events gets them as a {@link io.memtrace.analyzer.analysis.Listener}.
 */
@NullMarked
package io.memtrace.analyzer.analysis;

import org.jspecify.annotations.NullMarked;
