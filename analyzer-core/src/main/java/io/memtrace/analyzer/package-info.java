/** The two kinds of failure that every package of the analyzer may raise. */
package io.memtrace.analyzer;
