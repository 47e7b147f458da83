package io.memtrace;

/** From where to where a copy goes. */
public enum Direction {
  /** Within host memory. */
  HOST_TO_HOST(0),
  /** An upload. */
  HOST_TO_DEVICE(1),
  /** A download. */
  DEVICE_TO_HOST(2),
  /** Within one device, or between two. */
  DEVICE_TO_DEVICE(3),
  /** The caller cannot tell. */
  UNKNOWN(4);

  private final int code;

  Direction(int code) {
    this.code = code;
  }

  /** The number that stands for this direction in a recording. */
  int code() {
    return code;
  }
}
