package io.memtrace.analyzer.jfr;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads JFR's primitive encodings from a chunk, up to a limit. It belongs to one thread. */
public final class Cursor {
  static final int LONGEST_STRING = 16 << 20;

  /** What {@link #readText} returns for a string that lies in the constant pool. */
  record Pooled(long id) {}

  private static final long CONTINUATION_BITS = 0x8080808080808080L;

  private final ByteBuffer bytes;
  private final int lastWord;
  private int position;
  private int limit;

  Cursor(ByteBuffer chunk) {
    bytes = chunk.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    limit = chunk.limit();
    lastWord = limit - Long.BYTES;
  }

  /** Goes to the record at an offset, limits reading to it, and returns its type id. */
  public long enterRecord(int offset) {
    long typeId = tryRecord(offset);
    if (typeId < 0) {
      throw new FormatException("a record has an impossible size or type");
    }
    return typeId;
  }

  /** Like {@link #enterRecord}, but negative for no record: a search tries every byte. */
  long tryRecord(int offset) {
    seek(offset);
    try {
      long size = readLong();
      if (size <= position - offset || size > limit - offset) {
        return -1;
      }
      long typeId = readLong();
      limit = offset + (int) size;
      return typeId;
    } catch (FormatException pastTheEnd) {
      return -1;
    }
  }

  /** Fails unless exactly the whole record was read. */
  public void expectEnd() {
    if (position != limit) {
      throw new FormatException("a record's size does not match its fields");
    }
  }

  int position() {
    return position;
  }

  int limit() {
    return limit;
  }

  /** Goes anywhere in the chunk, with no limit but its end. */
  void seek(int offset) {
    position = offset;
    limit = bytes.limit();
  }

  /**
   * Reads a variable-length integer. For speed it stops only at the chunk's end: running over a
   * record's limit shows in {@link #expectEnd}, or in the next count that is read.
   */
  long readLong() {
    if (position > lastWord) {
      return readLongByBytes();
    }
    long word = bytes.getLong(position);
    if ((word & 0x80) == 0) {
      position++;
      return word & 0x7f;
    }
    long stops = ~word & CONTINUATION_BITS;
    if (stops == 0) {
      return readLongByBytes();
    }
    position += (Long.numberOfTrailingZeros(stops) + 1) >>> 3;
    return pack(word & (stops ^ (stops - 1)));
  }

  /** Reads a run of integers, eight bytes at a time. Most of an analysis is spent here. */
  void readLongs(long[] into, int from, int count) {
    int index = from;
    int end = from + count;
    while (index < end) {
      long word = position > lastWord ? -1 : bytes.getLong(position);
      long stops = ~word & CONTINUATION_BITS;
      if (stops == 0) {
        into[index++] = readLongByBytes();
        continue;
      }
      long packed = pack(word);
      int used = 0;
      do {
        int through = (Long.numberOfTrailingZeros(stops) + 1) >>> 3;
        into[index++] = (packed & ((1L << (7 * through)) - 1)) >>> (7 * used);
        used = through;
        stops &= stops - 1;
      } while (stops != 0 && index < end);
      position += used;
    }
  }

  /** Skips a run of integers by counting the bytes that end one. */
  private void skipLongs(int count) {
    int left = count;
    while (left > 0) {
      long stops = position > lastWord ? 0 : ~bytes.getLong(position) & CONTINUATION_BITS;
      if (stops == 0) {
        readLongByBytes();
        left--;
        continue;
      }
      int ends = Long.bitCount(stops);
      for (; ends > left; ends--) {
        stops ^= Long.highestOneBit(stops);
      }
      position += Long.BYTES - (Long.numberOfLeadingZeros(stops) >>> 3);
      left -= ends;
    }
  }

  /** Reads the number of things that follow, each of which takes at least a byte. */
  int readCount() {
    long count = readLong();
    if (count < 0 || count > limit - position) {
      throw new FormatException("a count of " + count + " runs past its record");
    }
    return (int) count;
  }

  /** Fails unless the record has room for this many values, each of which takes a byte or more. */
  void expectRoom(int values) {
    if (values > limit - position) {
      throw new FormatException("a value runs past its record");
    }
  }

  byte readByte() {
    return bytes.get(advance(1));
  }

  float readFloat() {
    return Float.intBitsToFloat(Integer.reverseBytes(bytes.getInt(advance(Float.BYTES))));
  }

  double readDouble() {
    return Double.longBitsToDouble(Long.reverseBytes(bytes.getLong(advance(Double.BYTES))));
  }

  /** Reads a {@code String}, a {@link Pooled} or null. */
  @Nullable Object readText() {
    byte encoding = readByte();
    return switch (encoding) {
      case 0 -> null;
      case 1 -> "";
      case 2 -> new Pooled(readLong());
      case 3 -> readEncoded(StandardCharsets.UTF_8);
      case 4 -> readChars();
      case 5 -> readEncoded(StandardCharsets.ISO_8859_1);
      default -> throw unknownEncoding(encoding);
    };
  }

  void skipText() {
    byte encoding = readByte();
    switch (encoding) {
      case 0, 1 -> {}
      case 2 -> readLong();
      case 3, 5 -> advance(readCount());
      case 4 -> skipLongs(readCount());
      default -> throw unknownEncoding(encoding);
    }
  }

  /** Joins the low seven bits of each byte. */
  private static long pack(long word) {
    long pairs = (word & 0x007f007f007f007fL) | (word & 0x7f007f007f007f00L) >>> 1;
    long fours = (pairs & 0x00003fff00003fffL) | (pairs & 0x3fff00003fff0000L) >>> 2;
    return (fours & 0x000000000fffffffL) | (fours & 0x0fffffff00000000L) >>> 4;
  }

  private String readEncoded(Charset charset) {
    byte[] encoded = new byte[readStringLength()];
    bytes.get(advance(encoded.length), encoded);
    return new String(encoded, charset);
  }

  private String readChars() {
    char[] chars = new char[readStringLength()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) readLong();
    }
    return new String(chars);
  }

  private int readStringLength() {
    int length = readCount();
    if (length > LONGEST_STRING) {
      throw new FormatException("a string is longer than the limit of 16 Mi characters");
    }
    return length;
  }

  private long readLongByBytes() {
    long value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      byte next = readByte();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    return value | (readByte() & 0xffL) << 56;
  }

  private int advance(int count) {
    expectRoom(count);
    position += count;
    return position - count;
  }

  private static FormatException unknownEncoding(byte encoding) {
    return new FormatException("a string has the unknown encoding " + encoding);
  }
}
