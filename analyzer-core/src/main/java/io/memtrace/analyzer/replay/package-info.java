/** Turns one process's events into its figures. Its state is mutable, and never leaves it. */
package io.memtrace.analyzer.replay;
