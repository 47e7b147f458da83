package io.memtrace.system.production;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Takes recordings apart and puts them together, with none of the analyzer's code. */
public final class Chunks {
  static final int HEADER = 68;
  static final int SIZE_AT = 8;
  static final int DURATION_AT = 40;
  static final int STATE_AT = 64;

  /** A record of a chunk. Type 0 is metadata, and type 1 is constants. */
  record Span(int from, int to, long type) {}

  private Chunks() {}

  public static List<byte[]> of(Path file) throws IOException {
    byte[] all = Files.readAllBytes(file);
    List<byte[]> chunks = new ArrayList<>();
    for (int at = 0; at < all.length; at += chunks.get(chunks.size() - 1).length) {
      chunks.add(
          Arrays.copyOfRange(all, at, at + (int) ByteBuffer.wrap(all).getLong(at + SIZE_AT)));
    }
    return chunks;
  }

  static List<Span> records(byte[] chunk) {
    List<Span> records = new ArrayList<>();
    ByteBuffer bytes = ByteBuffer.wrap(chunk);
    for (int at = HEADER; at < chunk.length; ) {
      int end = at + (int) varint(bytes.position(at));
      records.add(new Span(at, end, varint(bytes)));
      at = end;
    }
    return records;
  }

  static byte[] join(List<byte[]> parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    parts.forEach(all::writeBytes);
    return all.toByteArray();
  }

  static byte[] join(byte[]... parts) {
    return join(List.of(parts));
  }

  public static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  /** Replaces each occurrence of a text with another of the same length. */
  static byte[] replace(byte[] bytes, String text, String other) {
    String all = new String(bytes, ISO_8859_1);
    assertThat(all.contains(text)).as("the recording has " + text).isTrue();
    return all.replace(text, other).getBytes(ISO_8859_1);
  }

  static byte[] withLong(byte[] bytes, int at, long value) {
    return ByteBuffer.wrap(bytes.clone()).putLong(at, value).array();
  }

  /** A number as JFR writes it: seven bits to a byte, the lowest first. */
  static byte[] varint(long value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long rest = value;
    for (; rest >= 0x80; rest >>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
    return out.toByteArray();
  }

  private static long varint(ByteBuffer bytes) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
