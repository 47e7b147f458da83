package io.memtrace.internal.ledger;

/** The labels that the library gives, and the rules for those that it is given. */
public final class Labels {
  static final String UNSCOPED = "(unscoped)";
  public static final String OTHER = "(other)";

  private static final int LONGEST = 256;

  private Labels() {}

  /** Cuts a label to its greatest length, but not inside a character. */
  public static String cut(String label) {
    if (label.length() <= LONGEST || label.codePointCount(0, label.length()) <= LONGEST) {
      return label;
    }
    return label.substring(0, label.offsetByCodePoints(0, LONGEST));
  }

  /** The same for a frame, whose method and line come last and are kept. */
  public static String cutStart(String label) {
    if (label.length() <= LONGEST || label.codePointCount(0, label.length()) <= LONGEST) {
      return label;
    }
    return label.substring(label.offsetByCodePoints(label.length(), -LONGEST));
  }

  /** The bytes that JFR needs to write a label. */
  static int encodedSize(String label) {
    int size = 0;
    for (int i = 0; i < label.length(); i++) {
      char c = label.charAt(i);
      size += c < 1 << 7 ? 1 : c < 1 << 14 ? 2 : 3;
    }
    return size;
  }
}
