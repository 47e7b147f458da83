/** How to follow a replay event by event. */
package io.memtrace.analyzer.listener;
