/** The way into the analysis: which processes and times to look at, and a result for each. */
package io.memtrace.analyzer.query;
