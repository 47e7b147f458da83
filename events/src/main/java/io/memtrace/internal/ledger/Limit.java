package io.memtrace.internal.ledger;

/**
 * What keeps the ledger small. Past a limit, further paths, spaces or sites merge into "(other)".
 */
public enum Limit {
  DEPTH("depth", 512),
  SIBLINGS("siblings", 1024),
  PATHS("paths", 32_768),
  LABEL_BYTES("label-bytes", 1 << 20),
  SPACES("spaces", 256),
  PAIRS("pairs", 65_536),
  SITES("sites", 16_384);

  private final String code;
  private final int most;

  Limit(String code, int most) {
    this.code = code;
    this.most = most;
  }

  /** Its name in a recording. */
  public String code() {
    return code;
  }

  int bit() {
    return 1 << ordinal();
  }

  public int most() {
    return most;
  }
}
