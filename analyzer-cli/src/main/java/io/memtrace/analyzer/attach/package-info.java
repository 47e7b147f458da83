/** Takes a recording from a JVM that is running already. */
package io.memtrace.analyzer.attach;
