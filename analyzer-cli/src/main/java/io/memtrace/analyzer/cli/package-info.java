/** The command line: one class for each command. */
package io.memtrace.analyzer.cli;
