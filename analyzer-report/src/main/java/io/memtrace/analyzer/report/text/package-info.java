/** The answer of each command as text. */
package io.memtrace.analyzer.report.text;
