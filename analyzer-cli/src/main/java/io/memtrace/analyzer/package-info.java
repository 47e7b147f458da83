/**
 * The {@code memtrace} command. Data flows one way, and a package knows only those before it:
 * {@code input}, {@code jfr}, {@code trace}, {@code analysis}, {@code report}, {@code cli}. This
 * package holds the two kinds of failure that all of them may raise. None of it is a public API.
 */
@NullMarked
package io.memtrace.analyzer;

import org.jspecify.annotations.NullMarked;
