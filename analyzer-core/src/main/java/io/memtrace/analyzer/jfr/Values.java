package io.memtrace.analyzer.jfr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads or skips a value of any type. Every value takes at least a byte, so the work is bounded.
 */
final class Values {
  /** A value that lies in a constant pool. */
  record Reference(Type type, long id) {}

  /** Stack traces have at most 2,048 frames. */
  private static final int LONGEST_ARRAY = 1 << 20;

  private Values() {}

  static Struct readStruct(Cursor cursor, Type type, ConstantPools pools, int depth) {
    List<Type.Field> fields = fieldsOf(cursor, type, depth);
    @Nullable Object[] values = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = readField(cursor, fields.get(i), pools, depth);
    }
    return new Struct(type, values, pools);
  }

  static @Nullable Object read(Cursor cursor, Type type, ConstantPools pools, int depth) {
    return switch (type.encoding()) {
      case BOOLEAN -> cursor.readByte() != 0;
      case BYTE -> cursor.readByte();
      case CHAR -> (char) cursor.readLong();
      case SHORT -> (short) cursor.readLong();
      case INT -> (int) cursor.readLong();
      case LONG -> cursor.readLong();
      case FLOAT -> cursor.readFloat();
      case DOUBLE -> cursor.readDouble();
      case STRING -> {
        Object text = cursor.readText();
        yield text instanceof Cursor.Pooled pooled ? new Reference(type, pooled.id()) : text;
      }
      case STRUCT -> readStruct(cursor, type, pools, depth + 1);
    };
  }

  static void skipField(Cursor cursor, Type.Field field, int depth) {
    for (int left = field.array() ? cursor.readCount() : 1; left > 0; left--) {
      if (field.pooled()) {
        cursor.readLong();
      } else {
        skip(cursor, field.type(), depth);
      }
    }
  }

  static void skip(Cursor cursor, Type type, int depth) {
    switch (type.encoding()) {
      case BOOLEAN, BYTE -> cursor.readByte();
      case CHAR, SHORT, INT, LONG -> cursor.readLong();
      case FLOAT -> cursor.readFloat();
      case DOUBLE -> cursor.readDouble();
      case STRING -> cursor.skipText();
      case STRUCT -> {
        for (Type.Field field : fieldsOf(cursor, type, depth + 1)) {
          skipField(cursor, field, depth + 1);
        }
      }
    }
  }

  private static @Nullable Object readField(
      Cursor cursor, Type.Field field, ConstantPools pools, int depth) {
    if (!field.array()) {
      return readElement(cursor, field, pools, depth);
    }
    int length = cursor.readCount();
    if (length > LONGEST_ARRAY) {
      throw new FormatException("an array is longer than the limit of 1 Mi elements");
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      elements.add(readElement(cursor, field, pools, depth));
    }
    return elements;
  }

  private static @Nullable Object readElement(
      Cursor cursor, Type.Field field, ConstantPools pools, int depth) {
    return field.pooled()
        ? new Reference(field.type(), cursor.readLong())
        : read(cursor, field.type(), pools, depth);
  }

  private static List<Type.Field> fieldsOf(Cursor cursor, Type type, int depth) {
    if (depth > Metadata.DEEPEST_NESTING) {
      throw new FormatException("types nest deeper than the limit of 32");
    }
    if (type.fields().isEmpty()) {
      throw new FormatException("a type has no fields");
    }
    cursor.expectRoom(type.fields().size());
    return type.fields();
  }
}
