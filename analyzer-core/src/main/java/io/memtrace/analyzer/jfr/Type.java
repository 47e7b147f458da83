package io.memtrace.analyzer.jfr;

import java.util.List;
import java.util.Locale;

/** A type as one chunk's metadata declares it. */
public final class Type {
  /** How a value of a type is written. */
  enum Encoding {
    BOOLEAN,
    BYTE,
    CHAR,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    STRUCT
  }

  /**
   * One field of a type.
   *
   * @param pooled whether it is written as an id into the constant pool of its type
   */
  public record Field(String name, Type type, boolean pooled, boolean array) {
    boolean isText() {
      return type.encoding == Encoding.STRING && !pooled && !array;
    }
  }

  private final long id;
  private final String name;
  private final Encoding encoding;

  /** Set once all types exist, since they refer to each other. */
  private List<Field> fields = List.of();

  Type(long id, String name) {
    this.id = id;
    this.name = name;
    this.encoding =
        switch (name) {
          case "boolean", "byte", "char", "short", "int", "long", "float", "double" ->
              Encoding.valueOf(name.toUpperCase(Locale.ROOT));
          case "java.lang.String" -> Encoding.STRING;
          default -> Encoding.STRUCT;
        };
  }

  public long id() {
    return id;
  }

  public String name() {
    return name;
  }

  public List<Field> fields() {
    return fields;
  }

  /** The position of a field, or -1. */
  public int indexOf(String fieldName) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(fieldName)) {
        return i;
      }
    }
    return -1;
  }

  Encoding encoding() {
    return encoding;
  }

  void declare(List<Field> declared) {
    fields = List.copyOf(declared);
  }
}
