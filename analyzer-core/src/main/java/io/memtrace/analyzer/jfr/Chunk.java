package io.memtrace.analyzer.jfr;

import io.memtrace.analyzer.input.Problem;
import java.nio.ByteBuffer;

/**
 * One chunk's bytes. Any thread may read it.
 *
 * @param source the name of its file
 * @param offset where it starts there
 */
public record Chunk(String source, long offset, Header header, Ending ending, ByteBuffer bytes) {
  /** How a chunk ends. */
  public enum Ending {
    WHOLE,
    /** Its JVM was killed, or is still writing it. */
    UNFINISHED,
    /** It is shorter than its header says. */
    CUT
  }

  public int size() {
    return bytes.limit();
  }

  Cursor cursor() {
    return new Cursor(bytes);
  }

  /** Describes damage at a place in this chunk, by its offset in the file. */
  public Problem problem(int at, String cause) {
    return new Problem(source, cause + " at offset " + (offset + at));
  }

  Pages pages(int count) {
    return new Pages(bytes, count);
  }

  ByteBuffer slice(int from, int to) {
    return bytes.slice(from, to - from);
  }
}
