/** What {@code run} and {@code attach} both need of the operating system. */
package io.memtrace.analyzer.process;
