/** Lines and tables for a person, and the passages that several formats share. */
package io.memtrace.analyzer.report.page;
