/** The answer of each command as JSON. */
package io.memtrace.analyzer.report.json;
