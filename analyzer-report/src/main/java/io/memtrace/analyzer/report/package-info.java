/** The formats of {@code memtrace analyze}. Each package below writes one kind of output. */
package io.memtrace.analyzer.report;
