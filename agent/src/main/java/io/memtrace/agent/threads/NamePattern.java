package io.memtrace.agent.threads;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Threads' names that differ only in their numbers, such as {@code pool-N-thread-1}. */
final class NamePattern {
  private static final int LONGEST = 100;
  private static final String VARIES = "N";

  /** A word of hexadecimal digits counts as one number, since ids are often written so. */
  private static final Pattern NUMBER = Pattern.compile("\\b(?=[a-f]*\\d)[\\da-f]{4,}\\b|\\d+");

  private final String name;
  private long varying;

  NamePattern(String name) {
    this.name = cut(name);
  }

  /** What all the names of a pattern have in common. */
  static String shapeOf(String name) {
    return NUMBER.matcher(cut(name)).replaceAll("0");
  }

  /** Takes in another name of the same shape. */
  void include(String other) {
    Matcher own = NUMBER.matcher(name);
    Matcher others = NUMBER.matcher(cut(other));
    for (int index = 0; own.find() && others.find(); index++) {
      varying |= own.group().equals(others.group()) ? 0 : 1L << index;
    }
  }

  String text() {
    StringBuilder text = new StringBuilder();
    Matcher numbers = NUMBER.matcher(name);
    for (int index = 0; numbers.find(); index++) {
      numbers.appendReplacement(text, (varying >>> index & 1) == 0 ? numbers.group() : VARIES);
    }
    return numbers.appendTail(text).toString();
  }

  private static String cut(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST));
  }
}
