/**
 * A reader for JFR files of format 2.x, cut, joined and unfinished ones too. It knows nothing of
 * memtrace, and carries no state from chunk to chunk. Files are mapped, not loaded, and no length
 * is trusted before it is checked against the bytes that are there.
 */
package io.memtrace.analyzer.jfr;
