/**
 * The interactive report. These classes write its data; its script and styles are the resources
 * beside them, where {@code data.d.ts} describes that data.
 */
package io.memtrace.analyzer.report.html;
