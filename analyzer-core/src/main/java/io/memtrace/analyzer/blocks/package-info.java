/** Lists every block in order of beginning, however many there are. */
package io.memtrace.analyzer.blocks;
