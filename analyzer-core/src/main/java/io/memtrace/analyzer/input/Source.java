package io.memtrace.analyzer.input;

import java.nio.channels.FileChannel;

/**
 * A plain file that should hold chunks. What was mapped from it stays valid after it is closed.
 *
 * @param name what to call it in a message
 */
public record Source(String name, FileChannel channel) {}
