package io.memtrace.analyzer.jfr;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads JFR's primitive encodings from a chunk, up to a limit. It belongs to one thread. */
public final class Cursor {
  private static final int LONGEST_STRING = 16 << 20;

  /** What {@link #readText} returns for a string that lies in the constant pool. */
  record Pooled(long id) {}

  private final ByteBuffer bytes;
  private int position;
  private int limit;

  Cursor(ByteBuffer chunk) {
    bytes = chunk;
    limit = chunk.limit();
  }

  /** Goes to the record at an offset, limits reading to it, and returns its type id. */
  long enterRecord(int offset) {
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
      limit = offset + (int) size;
      return readLong();
    } catch (FormatException pastTheEnd) {
      return -1;
    }
  }

  /** Fails unless exactly the whole record was read. */
  void expectEnd() {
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

  /** Reads a variable-length integer: seven bits from each byte, but all eight from a ninth. */
  long readLong() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      long next = readByte();
      if (next >= 0 || shift == 56) {
        return value | (next & 0xff) << shift;
      }
      value |= (next & 0x7f) << shift;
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
    return bytes.getFloat(advance(Float.BYTES));
  }

  double readDouble() {
    return bytes.getDouble(advance(Double.BYTES));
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
      case 4 -> skipChars(readCount());
      default -> throw unknownEncoding(encoding);
    }
  }

  private void skipChars(int count) {
    for (int i = 0; i < count; i++) {
      readLong();
    }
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

  private int advance(int count) {
    expectRoom(count);
    position += count;
    return position - count;
  }

  private static FormatException unknownEncoding(byte encoding) {
    return new FormatException("a string has the unknown encoding " + encoding);
  }
}
