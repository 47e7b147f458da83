package io.memtrace.analyzer.jfr;

import io.memtrace.analyzer.input.Problem;
import java.nio.ByteBuffer;

/** One chunk's bytes, and where they came from. Any thread may read it. */
public final class Chunk {
  /** How a chunk ends. */
  public enum Ending {
    WHOLE,
    /** Its JVM was killed, or is still writing it. */
    UNFINISHED,
    /** It is shorter than its header says. */
    CUT
  }

  private final String source;
  private final long offset;
  private final Header header;
  private final Ending ending;
  private final ByteBuffer bytes;

  Chunk(String source, long offset, Header header, Ending ending, ByteBuffer bytes) {
    this.source = source;
    this.offset = offset;
    this.header = header;
    this.ending = ending;
    this.bytes = bytes;
  }

  /** The name of its file. */
  public String source() {
    return source;
  }

  public Header header() {
    return header;
  }

  public Ending ending() {
    return ending;
  }

  public int size() {
    return bytes.limit();
  }

  public Cursor cursor() {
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
