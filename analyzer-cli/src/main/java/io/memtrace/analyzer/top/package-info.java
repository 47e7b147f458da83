/** Shows the ledger of a running JVM as it changes. */
package io.memtrace.analyzer.top;
