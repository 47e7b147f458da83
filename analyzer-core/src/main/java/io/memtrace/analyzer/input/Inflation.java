package io.memtrace.analyzer.input;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Limits what one input may unpack to. Real recordings shrink 3 to 20 times. */
final class Inflation {
  private static final long ALWAYS_ALLOWED = 64L << 20;
  private static final int HIGHEST_RATIO = 100;
  private static final long MOST_BYTES = 256L << 30;

  /** The input unpacks to more than any recording does. */
  static final class Excess extends IOException {
    private static final long serialVersionUID = 1;

    Excess() {
      super(
          "unpacks to more than 100 times its size, or to more than 256 GiB, which is past the"
              + " limit. If it really is a recording, unpack it first");
    }
  }

  private long packed;
  private long unpacked;

  /** {@code packed} is the input's size, or 0 for one that is counted as it is read. */
  Inflation(long packed) {
    this.packed = packed;
  }

  /** Counts the bytes of the input as it was given. */
  InputStream packed(InputStream in) {
    return new Counted(in, true);
  }

  /** Counts the bytes that come out of an archive, and fails past the limit. */
  InputStream unpacked(InputStream in) {
    return new Counted(in, false);
  }

  /** It does not close what it reads, which may be an archive with more entries. */
  private final class Counted extends FilterInputStream {
    private final boolean isPacked;

    Counted(InputStream in, boolean isPacked) {
      super(in);
      this.isPacked = isPacked;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 1 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      if (isPacked) {
        packed += Math.max(0, count);
      } else {
        unpacked += Math.max(0, count);
        if (unpacked > Math.min(MOST_BYTES, Math.max(ALWAYS_ALLOWED, HIGHEST_RATIO * packed))) {
          throw new Excess();
        }
      }
      return count;
    }

    /** Older JDKs stop between the members of a gzip file unless more seems to be waiting. */
    @Override
    public int available() {
      return 1;
    }

    @Override
    public void close() {}
  }
}
