package io.memtrace.agent.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Parses the text of {@code /proc/PID/smaps}. That has some 25 lines for each region, so it works
 * on bytes and makes one object for each region.
 */
final class SmapsReader {
  private static final int FIELDS_BEFORE_NAME = 5;

  /** A longer read would make the JDK call {@code malloc}. A line has at most a path and a bit. */
  private final byte[] text = new byte[8192];

  private List<Region> regions = List.of();
  private long start;
  private long end;
  private long resident;
  private long proportional;
  private int traits;
  private byte[] nameBytes = {};
  private String name = "";

  /** Returns the regions in order of their addresses. */
  List<Region> read(InputStream smaps) throws IOException {
    List<Region> read = new ArrayList<>();
    regions = read;
    start = end = 0;
    int filled = 0;
    for (int count; (count = smaps.read(text, filled, text.length - filled)) > 0; ) {
      int line = 0;
      for (int at = filled; at < filled + count; at++) {
        if (text[at] == '\n') {
          parse(line, at);
          line = at + 1;
        }
      }
      // A path that fills the buffer is cut, and its rest is skipped as a line that means nothing.
      if (line == 0 && filled + count == text.length) {
        parse(0, text.length);
        text[0] = '?';
        filled = 1;
      } else {
        filled += count - line;
        System.arraycopy(text, line, text, 0, filled);
      }
    }
    finishRegion();
    regions = List.of();
    return read;
  }

  private void parse(int from, int to) {
    if (digit(from) >= 0) {
      finishRegion();
      parseHeading(from, to);
    } else if (has("Rss:", from)) {
      resident = kibibytes(from, to);
    } else if (has("Pss:", from)) {
      proportional = kibibytes(from, to);
    } else if (has("VmFlags:", from)) {
      for (int at = from; at + 2 < to; at++) {
        traits |= has(" nr", at) ? Region.NO_RESERVE : has(" nh", at) ? Region.NO_HUGE_PAGES : 0;
      }
    }
  }

  private void parseHeading(int from, int to) {
    int at = from;
    for (start = 0; digit(at) >= 0; at++) {
      start = start << 4 | digit(at);
    }
    for (end = 0, at++; digit(at) >= 0; at++) {
      end = end << 4 | digit(at);
    }
    traits = has(" ---", at) ? 0 : Region.ACCESSIBLE | (has("x", at + 3) ? Region.EXECUTABLE : 0);
    resident = proportional = 0;
    for (int field = 1; at < to && (field < FIELDS_BEFORE_NAME || text[at] == ' '); at++) {
      field += text[at] != ' ' && (at + 1 == to || text[at + 1] == ' ') ? 1 : 0;
    }
    if (!Arrays.equals(text, at, to, nameBytes, 0, nameBytes.length)) {
      nameBytes = Arrays.copyOfRange(text, at, to);
      name = at == to ? "" : new String(nameBytes, UTF_8);
    }
  }

  /** The map changes while it is read, and the kernel may then list a region again, grown. */
  private void finishRegion() {
    if (start <= 0) {
      return;
    }
    while (!regions.isEmpty() && regions.get(regions.size() - 1).end() > start) {
      regions.remove(regions.size() - 1);
    }
    regions.add(new Region(start, end, resident, proportional, traits, name));
  }

  private boolean has(String word, int at) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i >= text.length || text[at + i] != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Addresses are in lower case, and every other line begins with a capital. */
  private int digit(int at) {
    byte c = text[at];
    return c >= '0' && c <= '9' ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
  }

  private long kibibytes(int from, int to) {
    long value = 0;
    for (int at = from; at < to; at++) {
      value = text[at] >= '0' && text[at] <= '9' ? 10 * value + text[at] - '0' : value;
    }
    return value << 10;
  }
}
