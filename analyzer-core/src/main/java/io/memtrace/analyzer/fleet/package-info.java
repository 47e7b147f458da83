/**
 * Many processes at once, in four steps: a {@code FileSurvey} of each file, one {@code Grouping} of
 * those, the {@code Summaries} of each {@code FileGroup}, and the {@code Fleet} of their merge. The
 * first and the third step read files, and may run on any thread or machine. No result depends on
 * the order of a step's input.
 */
package io.memtrace.analyzer.fleet;
