/** Budgets: how they are written, what they measure, and the verdict on them. */
package io.memtrace.analyzer.budget;
