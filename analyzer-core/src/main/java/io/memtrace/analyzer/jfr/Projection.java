package io.memtrace.analyzer.jfr;

import java.util.Arrays;
import java.util.List;

/**
 * Reads chosen integer fields of one event type into an array, without allocating. A pooled field
 * gives its id, a boolean 0 or 1, and an int its unsigned value. Other fields are skipped. It is
 * fastest for fields that are chosen in the order in which the type declares them.
 */
public final class Projection {
  /** The most fields that can be chosen. A page's overlap has room for them at their longest. */
  static final int WIDEST = 20;

  final long typeId;
  final byte tag;
  final int width;

  /** The bytes before the first field of a short record: its size and its type. */
  final int head;

  /**
   * Whether the type has just the chosen fields, in their order, and at most a string after them.
   */
  final boolean usual;

  final boolean endsInText;

  private final Type.Field[] fields;

  /** For each field of the type, its place in the result, or -1. */
  private final int[] places;

  /** {@code tag} is the caller's own mark for the rows of this type. */
  public Projection(Type type, List<String> wanted, byte tag) {
    if (wanted.size() > WIDEST) {
      throw new IllegalArgumentException("too many fields: " + wanted);
    }
    this.tag = tag;
    typeId = type.id();
    head = typeId < 1 << 14 ? 3 : 4;
    fields = type.fields().toArray(new Type.Field[0]);
    width = wanted.size();
    places = new int[fields.length];
    int straight = 0;
    for (int i = 0; i < fields.length; i++) {
      places[i] = isInteger(fields[i]) ? wanted.indexOf(fields[i].name()) : -1;
      straight += straight == i && places[i] == i ? 1 : 0;
    }
    endsInText = fields.length == width + 1 && fields[width].isText();
    usual = straight == width && (fields.length == width || endsInText);
  }

  /** Whether the type has the field that goes to a place. */
  public boolean fills(int place) {
    return Arrays.stream(places).anyMatch(each -> each == place);
  }

  /** Reads a whole event. A chosen field that the type lacks reads 0. */
  public void read(Cursor cursor, long[] into, int base) {
    cursor.expectRoom(fields.length);
    Arrays.fill(into, base, base + width, 0);
    for (int i = 0; i < fields.length; i++) {
      if (places[i] >= 0) {
        into[base + places[i]] = cursor.readLong();
      } else {
        Values.skipField(cursor, fields[i], 0);
      }
    }
    cursor.expectEnd();
  }

  /** A boolean's byte is 0 or 1, so it reads like an integer. */
  private static boolean isInteger(Type.Field field) {
    return !field.array()
        && switch (field.type().encoding()) {
          case LONG, INT, SHORT, CHAR, BOOLEAN -> true;
          case BYTE, FLOAT, DOUBLE, STRING, STRUCT -> field.pooled();
        };
  }
}
