/**
 * A service that knows nothing of memtrace, and leaks zlib's memory as real ones do. Two handlers
 * compress their answers. One forgets that closing a stream does not end a deflater that the stream
 * was given.
 */
@NullMarked
package io.memtrace.samples.exports;

import org.jspecify.annotations.NullMarked;
