/** The way into the analysis: which processes and times to look at, and a result for each. */
@NullMarked
package io.memtrace.analyzer.query;

import org.jspecify.annotations.NullMarked;
