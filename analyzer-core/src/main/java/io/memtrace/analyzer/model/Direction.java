package io.memtrace.analyzer.model;

import java.util.List;
import java.util.Locale;

/** From where to where a copy goes, in the order of the codes in a recording. */
public enum Direction {
  HOST_TO_HOST,
  HOST_TO_DEVICE,
  DEVICE_TO_HOST,
  DEVICE_TO_DEVICE,
  UNKNOWN;

  public static final List<Direction> ALL = List.of(values());

  private final String key = name().toLowerCase(Locale.ROOT);

  /** Its name in JSON and on the command line. */
  @Override
  public String toString() {
    return key;
  }
}
