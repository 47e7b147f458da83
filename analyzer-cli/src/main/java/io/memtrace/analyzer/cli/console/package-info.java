/** The command's streams and its output files. */
package io.memtrace.analyzer.cli.console;
