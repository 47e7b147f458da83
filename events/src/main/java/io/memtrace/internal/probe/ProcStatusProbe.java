package io.memtrace.internal.probe;

import io.memtrace.internal.guard.SpinLock;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Reads resident sizes from Linux's {@code /proc/self/status}. The file stays open, which halves
 * the cost. It is no channel, because an interrupt would close that.
 */
final class ProcStatusProbe implements HostProbe {
  private static final byte[] PEAK = "\nVmHWM:".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] CURRENT = "\nVmRSS:".getBytes(StandardCharsets.US_ASCII);

  private final SpinLock reading = new SpinLock();
  private final RandomAccessFile file;
  private byte[] text = new byte[4096];

  ProcStatusProbe(String path) throws IOException {
    file = new RandomAccessFile(path, "r");
  }

  @Override
  public long peakResident() {
    return read(PEAK);
  }

  @Override
  public long resident() {
    return read(CURRENT);
  }

  private long read(byte[] key) {
    if (!reading.lockUnlessStalled()) {
      return UNKNOWN;
    }
    try {
      int length = fill();
      for (int at = 0; at + key.length < length; at++) {
        if (text[at] == '\n' && Arrays.equals(text, at, at + key.length, key, 0, key.length)) {
          return 1024 * number(at + key.length, length);
        }
      }
      return UNKNOWN;
    } catch (IOException unreadable) {
      return UNKNOWN;
    } finally {
      reading.locked = 0;
    }
  }

  /** A user in thousands of groups has a long line before the sizes. */
  private int fill() throws IOException {
    while (true) {
      file.seek(0);
      int length = file.read(text);
      if (length < text.length) {
        return length;
      }
      text = new byte[2 * text.length];
    }
  }

  private long number(int from, int end) {
    long value = 0;
    for (int at = from; at < end && text[at] != '\n'; at++) {
      if (text[at] >= '0' && text[at] <= '9') {
        value = 10 * value + text[at] - '0';
      }
    }
    return value;
  }
}
