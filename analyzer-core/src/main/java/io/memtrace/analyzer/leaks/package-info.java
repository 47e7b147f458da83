/** What is still held, for how long, and whether it grows. {@code docs/leaks.md} has the rule. */
package io.memtrace.analyzer.leaks;
