package io.memtrace.analyzer.cli.console;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Takes UTF-8, and passes it on in another character set. What that lacks becomes {@code ?}. */
final class TranscodingStream extends OutputStream {
  private final CharsetDecoder decoder =
      StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
  private final OutputStream target;
  private final Charset charset;

  /** The first bytes of a character whose last ones come with the next write. */
  private ByteBuffer rest = ByteBuffer.allocate(0);

  TranscodingStream(OutputStream target, Charset charset) {
    this.target = target;
    this.charset = charset;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    rest = ByteBuffer.allocate(rest.remaining() + length).put(rest).put(bytes, offset, length);
    CharBuffer text = CharBuffer.allocate(rest.capacity());
    decoder.decode(rest.flip(), text, false);
    target.write(text.flip().toString().getBytes(charset));
  }

  @Override
  public void flush() throws IOException {
    target.flush();
  }
}
