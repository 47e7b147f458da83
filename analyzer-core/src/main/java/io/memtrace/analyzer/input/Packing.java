package io.memtrace.analyzer.input;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** What a file is, told by its first bytes and never by its name. */
enum Packing {
  JFR(0, "464c5200", null),
  GZIP(0, "1f8b", null),
  ZIP(0, "504b0304", null),
  ZSTD(0, "28b52ffd", "is compressed with zstd. Unpack it first: zstd -d FILE"),
  LZ4(0, "04224d18", "is compressed with lz4. Unpack it first: lz4 -d FILE"),
  XZ(0, "fd377a585a00", "is compressed with xz. Unpack it first: xz -d FILE"),
  BZIP2(0, "425a68", "is compressed with bzip2. Unpack it first: bzip2 -d FILE"),
  SEVEN_ZIP(0, "377abcaf271c", "is a 7z archive. Unpack it first: 7z x FILE"),
  TAR(257, "7573746172", "is a tar archive. Unpack it first: tar -xf FILE"),
  EMPTY(
      0,
      "",
      "is empty. JFR fills the filename= file only when the recording stops. If the JVM was killed"
          + " or still runs, analyze its repository folder instead: the one given with"
          + " -XX:FlightRecorderOptions:repository=DIR, or else a folder named DATE_TIME_PID in"
          + " java.io.tmpdir"),
  UNKNOWN(0, "", "is not a JFR recording. Make one with -XX:StartFlightRecording:filename=FILE");

  /** Enough bytes to tell. */
  static final int HEAD = 262;

  private final int offset;
  private final String magic;
  private final @Nullable String refusal;

  Packing(int offset, String magic, @Nullable String refusal) {
    this.offset = offset;
    this.magic = magic;
    this.refusal = refusal;
  }

  static Packing of(byte[] head) {
    String hex = HexFormat.of().formatHex(head);
    for (Packing packing : values()) {
      if (!packing.magic.isEmpty() && hex.startsWith(packing.magic, 2 * packing.offset)) {
        return packing;
      }
    }
    return head.length == 0 ? EMPTY : UNKNOWN;
  }

  boolean isKnown() {
    return !magic.isEmpty();
  }

  /** Why it cannot be read, and what to do; null if it can be read. */
  @Nullable String refusal() {
    return refusal;
  }
}
