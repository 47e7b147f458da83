package io.memtrace.agent.resident;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteOrder;

/** Asks {@code /proc/self/pagemap}, which has a word for each page, and which any user may read. */
final class PageTable implements Pages {
  /** The highest bit of a word says that the page is in RAM. */
  private static final int HIGH_BYTE = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? 0 : 7;

  private final byte[] words = new byte[8192];
  private final long pageSize;

  PageTable(long pageSize) {
    this.pageSize = pageSize;
  }

  /** It counts the smaller side, since the part may be a heap of many gigabytes. */
  @Override
  public long residentBetween(Region region, long from, long to) {
    try (RandomAccessFile file = new RandomAccessFile("/proc/self/pagemap", "r")) {
      long resident =
          2 * (to - from) <= region.size()
              ? count(file, from, to)
              : region.resident()
                  - count(file, region.start(), from)
                  - count(file, to, region.end());
      return Math.max(0, Math.min(resident, region.resident()));
    } catch (IOException sandboxed) {
      return EVEN.residentBetween(region, from, to);
    }
  }

  private long count(RandomAccessFile file, long from, long to) throws IOException {
    long present = 0;
    file.seek(from / pageSize * Long.BYTES);
    for (long left = (to - from) / pageSize * Long.BYTES; left > 0; left -= words.length) {
      int length = (int) Math.min(left, words.length);
      file.readFully(words, 0, length);
      for (int at = HIGH_BYTE; at < length; at += Long.BYTES) {
        present += words[at] < 0 ? 1 : 0;
      }
    }
    return present * pageSize;
  }
}
