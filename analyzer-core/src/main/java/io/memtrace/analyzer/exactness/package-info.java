/** Decides whether a result is exact and, if it is not, says why. */
package io.memtrace.analyzer.exactness;
