/** The options that commands share, and what they lead to. */
package io.memtrace.analyzer.cli.options;
