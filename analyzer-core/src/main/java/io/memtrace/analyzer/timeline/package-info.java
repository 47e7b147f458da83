/** The course of each space over time, in a bounded size. */
package io.memtrace.analyzer.timeline;
