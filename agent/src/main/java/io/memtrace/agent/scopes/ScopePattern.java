package io.memtrace.agent.scopes;

import java.util.StringJoiner;
import java.util.regex.Pattern;

/** {@code CLASS::METHOD}, where {@code *} stands for any characters, dots included. */
public final class ScopePattern {
  private static final String SEPARATOR = "::";

  private final String text;
  private final Pattern type;
  private final Pattern method;

  public ScopePattern(String text) {
    int at = text.indexOf(SEPARATOR);
    this.text = text;
    this.type = glob(text.substring(0, at));
    this.method = glob(text.substring(at + SEPARATOR.length()));
  }

  public static boolean isWellFormed(String text) {
    int at = text.indexOf(SEPARATOR);
    return at > 0 && at == text.lastIndexOf(SEPARATOR) && !text.endsWith(SEPARATOR);
  }

  /** A nested class may be written with a dot, as in source code, or with its {@code $}. */
  boolean matchesClass(String internalName) {
    String name = internalName.replace('/', '.');
    return type.matcher(name).matches() || type.matcher(name.replace('$', '.')).matches();
  }

  boolean matchesMethod(String name) {
    return method.matcher(name).matches();
  }

  @Override
  public String toString() {
    return text;
  }

  private static Pattern glob(String glob) {
    StringJoiner regex = new StringJoiner(".*");
    for (String literal : glob.split("\\*+", -1)) {
      regex.add(Pattern.quote(literal));
    }
    return Pattern.compile(regex.toString());
  }
}
