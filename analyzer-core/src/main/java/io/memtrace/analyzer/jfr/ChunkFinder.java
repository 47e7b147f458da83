package io.memtrace.analyzer.jfr;

import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.input.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;

/** Splits a file into chunks. After damage it goes on at the next chunk header. */
public final class ChunkFinder {
  /** JFR's chunks are 12 MB by default, and some tens under load. */
  private static final int LARGEST_CHUNK = 1 << 30;

  private final Source source;
  private final long fileSize;
  private final List<Chunk> chunks;
  private final List<Problem> problems;

  /** A part of the file, mapped so that it holds any chunk that starts in its first half. */
  private ByteBuffer window = ByteBuffer.allocate(0);

  private long windowStart = -LARGEST_CHUNK;

  private ChunkFinder(Source source, List<Chunk> chunks, List<Problem> problems)
      throws IOException {
    this.source = source;
    this.fileSize = source.channel().size();
    this.chunks = chunks;
    this.problems = problems;
  }

  /** Adds a file's chunks, and what is wrong with it, to the lists. */
  public static void find(Source source, List<Chunk> chunks, List<Problem> problems)
      throws IOException {
    ChunkFinder finder = new ChunkFinder(source, chunks, problems);
    long offset = 0;
    while (offset < finder.fileSize) {
      offset += finder.readAt(offset);
    }
  }

  /** Returns how many bytes it has dealt with. */
  private long readAt(long offset) throws IOException {
    if (offset - windowStart >= LARGEST_CHUNK - Header.BYTES) {
      windowStart = offset;
      long length = Math.min(fileSize - offset, Integer.MAX_VALUE);
      window = source.channel().map(FileChannel.MapMode.READ_ONLY, offset, length);
    }
    int at = (int) (offset - windowStart);
    if (!hasMagic(at)) {
      int skipped = nextChunk(at + 1) - at;
      return offset == 0 && skipped >= Math.min(fileSize, LARGEST_CHUNK)
          ? refuse("is not a JFR recording. Make one with -XX:StartFlightRecording:filename=FILE")
          : complain(
              offset, (skipped == 1 ? "1 byte is" : skipped + " bytes are") + " no chunk", skipped);
    }
    if (window.limit() - at < Header.BYTES) {
      return complain(offset, "a chunk is cut inside its header", window.limit() - at);
    }
    Header header = Header.read(window, at);
    if (header.major() != 2) {
      return refuseVersion(offset, at, header);
    }
    boolean sized = header.size() >= Header.BYTES && header.size() <= LARGEST_CHUNK;
    if (!header.hasSaneClock() || (header.finished() && !sized)) {
      String cause =
          header.size() > LARGEST_CHUNK
              ? "a chunk claims " + header.size() + " bytes, past the limit of 1 GiB,"
              : "a chunk has a damaged header";
      return complain(offset, cause, nextChunk(at + 1) - at);
    }
    return readChunk(offset, at, header);
  }

  private int readChunk(long offset, int at, Header header) {
    long end = at + header.size();
    boolean endsWell =
        header.finished()
            && (end == window.limit() || (end < window.limit() && hasMagic((int) end)));
    int size = endsWell ? (int) header.size() : nextChunk(at + Header.BYTES) - at;
    Chunk.Ending ending = Chunk.Ending.UNFINISHED;
    if (header.finished()) {
      ending = size < header.size() ? Chunk.Ending.CUT : Chunk.Ending.WHOLE;
      size = (int) Math.min(size, header.size());
    }
    chunks.add(new Chunk(source.name(), offset, header, ending, window.slice(at, size)));
    return size;
  }

  private long refuseVersion(long offset, int at, Header header) {
    String format = "JFR format " + header.major() + "." + header.minor();
    String advice =
        header.major() < 2
            ? ", from Oracle JDK 8 or 9, cannot be read: record with JDK 17 or later"
            : " is newer than the 2.x that this memtrace reads: upgrade memtrace";
    // Any other number may be a damaged header's.
    boolean oldJdk = format.endsWith(" 0.9") || format.endsWith(" 1.0");
    problems.add(
        new Problem(source.name(), format + advice + ". The chunk is at offset " + offset, oldJdk));
    return (long) nextChunk(at + 1) - at;
  }

  /**
   * The next place that looks like a chunk's start, or else the furthest that a chunk can reach.
   */
  private int nextChunk(int from) {
    int end = (int) Math.min(window.limit(), (long) from + LARGEST_CHUNK);
    for (int at = from; at < end - 8; at++) {
      if (window.get(at) == 'F'
          && hasMagic(at)
          && window.getChar(at + 4) == 2
          && window.get(at + 6) == 0
          && !isCopyOfHeader(at)) {
        return at;
      }
    }
    return end;
  }

  /** At each flush JFR writes the header into the chunk, as a pool of one array of 68 bytes. */
  private boolean isCopyOfHeader(int at) {
    return at >= 3
        && window.get(at - 1) == Header.BYTES
        && window.get(at - 2) == 1
        && window.get(at - 3) == 1;
  }

  private boolean hasMagic(int at) {
    return at <= window.limit() - Integer.BYTES && window.getInt(at) == Header.MAGIC;
  }

  private long complain(long offset, String cause, long skipped) {
    problems.add(new Problem(source.name(), cause + " at offset " + offset));
    return skipped;
  }

  private long refuse(String cause) {
    problems.add(new Problem(source.name(), cause));
    return fileSize;
  }
}
