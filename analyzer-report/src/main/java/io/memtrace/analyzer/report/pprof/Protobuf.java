package io.memtrace.analyzer.report.pprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Encodes one protocol buffer message. A profile needs only integers and nested bytes. */
final class Protobuf {
  private static final int VARINT = 0;
  private static final int LENGTH_DELIMITED = 2;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  Protobuf number(int field, long value) {
    return varint(field << 3 | VARINT).varint(value);
  }

  Protobuf numbers(int field, long[] values) {
    Protobuf packed = new Protobuf();
    Arrays.stream(values).forEach(packed::varint);
    return message(field, packed);
  }

  Protobuf text(int field, String text) {
    return delimited(field, text.getBytes(UTF_8));
  }

  Protobuf message(int field, Protobuf message) {
    return delimited(field, message.bytes.toByteArray());
  }

  /** Writes the fields so far and forgets them, so that a long message need not fit in memory. */
  void drainTo(OutputStream out) throws IOException {
    bytes.writeTo(out);
    bytes.reset();
  }

  private Protobuf delimited(int field, byte[] content) {
    varint(field << 3 | LENGTH_DELIMITED).varint(content.length);
    bytes.writeBytes(content);
    return this;
  }

  private Protobuf varint(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes.write((int) ((rest & 0x7f) | 0x80));
    }
    bytes.write((int) rest);
    return this;
  }
}
