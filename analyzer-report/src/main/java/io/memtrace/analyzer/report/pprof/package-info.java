/** The heap profile for pprof. */
package io.memtrace.analyzer.report.pprof;
