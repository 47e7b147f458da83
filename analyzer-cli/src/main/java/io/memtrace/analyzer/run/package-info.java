/** Starts a program with the agent, and finds the recordings of its JVMs. */
package io.memtrace.analyzer.run;
