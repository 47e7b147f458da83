/** What the user asked a report to show. */
package io.memtrace.analyzer.report.options;
