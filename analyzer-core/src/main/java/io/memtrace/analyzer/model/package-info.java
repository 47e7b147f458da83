/** The vocabulary of the analysis: paths, spaces, figures and readings, as immutable values. */
package io.memtrace.analyzer.model;
