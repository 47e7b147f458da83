package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Field;
import java.util.Locale;

/** From where to where a copy goes, in the order of the codes in a recording. */
public enum Direction {
  HOST_TO_HOST,
  HOST_TO_DEVICE,
  DEVICE_TO_HOST,
  DEVICE_TO_DEVICE,
  UNKNOWN;

  private static final Direction[] BY_CODE = values();

  private final String key = name().toLowerCase(Locale.ROOT);

  /** The fields of a path's balance that count its copies. */
  final Field callsField = Field.valueOf(name() + "_CALLS");

  final Field bytesField = Field.valueOf(name() + "_BYTES");

  static Direction ofCode(int code) {
    return BY_CODE[code];
  }

  /** Its name in JSON and on the command line. */
  public String key() {
    return key;
  }
}
