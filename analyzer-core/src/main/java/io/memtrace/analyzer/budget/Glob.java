package io.memtrace.analyzer.budget;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A pattern for paths. Labels are joined with {@code /}; one star stays in a label and two cross
 * labels. A backslash makes a slash, a star or a backslash plain.
 */
final class Glob {
  private static final int SEPARATOR = -1;
  private static final int STAR = -2;
  private static final int TWO_STARS = -3;

  private final int[] tokens;

  Glob(String text) {
    IntStream.Builder found = IntStream.builder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      char next = i + 1 < text.length() ? text.charAt(i + 1) : 0;
      if (c == '\\' && "/*\\".indexOf(next) >= 0) {
        found.add(next);
        i++;
      } else if (c == '*' && next == '*') {
        found.add(TWO_STARS);
        i++;
      } else {
        found.add(c == '*' ? STAR : c == '/' ? SEPARATOR : c);
      }
    }
    tokens = found.build().toArray();
  }

  boolean matches(List<String> labels) {
    return after(labels).get(tokens.length);
  }

  boolean hasStar() {
    return Arrays.stream(tokens).anyMatch(token -> token <= STAR);
  }

  /** Whether it could match paths below this one that a recording does not name. */
  boolean reachesBelow(List<String> labels) {
    BitSet states = labels.isEmpty() ? start() : step(after(labels), SEPARATOR);
    return !states.isEmpty();
  }

  /** All the places in the pattern are followed at once, so that many stars cost no more. */
  private BitSet after(List<String> labels) {
    BitSet states = start();
    for (int i = 0; i < labels.size() && !states.isEmpty(); i++) {
      states = i == 0 ? states : step(states, SEPARATOR);
      for (int at = 0; at < labels.get(i).length(); at++) {
        states = step(states, labels.get(i).charAt(at));
      }
    }
    return states;
  }

  private BitSet start() {
    BitSet states = new BitSet();
    enter(states, 0);
    return states;
  }

  private BitSet step(BitSet states, int symbol) {
    BitSet next = new BitSet();
    for (int at = states.nextSetBit(0);
        at >= 0 && at < tokens.length;
        at = states.nextSetBit(at + 1)) {
      if (tokens[at] == TWO_STARS || (tokens[at] == STAR && symbol != SEPARATOR)) {
        next.set(at);
        enter(next, at + 1);
      } else if (tokens[at] == symbol) {
        enter(next, at + 1);
      }
    }
    return next;
  }

  /** Stars may match nothing, and two that stand for whole labels may stand for none. */
  private void enter(BitSet states, int at) {
    states.set(at);
    if (at < tokens.length && tokens[at] <= STAR) {
      enter(states, at + 1);
      boolean startsLabel = at == 0 || tokens[at - 1] == SEPARATOR;
      boolean endsLabel = at + 1 < tokens.length && tokens[at + 1] == SEPARATOR;
      if (tokens[at] == TWO_STARS && startsLabel && endsLabel) {
        enter(states, at + 2);
      }
    }
  }
}
