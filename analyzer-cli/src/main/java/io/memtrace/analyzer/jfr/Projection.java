package io.memtrace.analyzer.jfr;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads chosen integer fields of one event type into an array, without allocating. A pooled field
 * gives its id and a boolean gives 0 or 1. Fields that were not chosen are skipped.
 */
public final class Projection {
  private static final byte LONG = 0;
  private static final byte INT = 1;
  private static final byte BYTE = 2;
  private static final byte OTHER = 3;

  private final Type.Field[] fields;
  private final byte[] encodings;

  /** For each field of the type, its place in the result. Unwanted ones share the spare place. */
  private final int[] places;

  private final int[] absentPlaces;
  private final int width;

  public Projection(Type type, List<String> wanted) {
    fields = type.fields().toArray(Type.Field[]::new);
    encodings = new byte[fields.length];
    places = new int[fields.length];
    width = wanted.size() + 1;
    boolean[] present = new boolean[width];
    for (int i = 0; i < fields.length; i++) {
      encodings[i] = encodingOf(fields[i]);
      int place = encodings[i] == OTHER ? -1 : wanted.indexOf(fields[i].name());
      places[i] = place < 0 ? wanted.size() : place;
      present[places[i]] = true;
    }
    absentPlaces = IntStream.range(0, wanted.size()).filter(i -> !present[i]).toArray();
  }

  /** The places that {@link #read} fills: the chosen fields, and a spare one. */
  public int width() {
    return width;
  }

  /** Reads a whole event. A chosen field that the type lacks reads 0. */
  public void read(Cursor cursor, long[] into, int base) {
    cursor.expectRoom(encodings.length);
    for (int i = 0; i < encodings.length; i++) {
      into[base + places[i]] = readField(cursor, i);
    }
    for (int place : absentPlaces) {
      into[base + place] = 0;
    }
    cursor.expectEnd();
  }

  /** Reads an event's fields up to and including the one at a position in its type. */
  public void readThrough(Cursor cursor, int last, long[] into) {
    cursor.expectRoom(encodings.length);
    for (int i = 0; i <= last; i++) {
      into[places[i]] = readField(cursor, i);
    }
  }

  private long readField(Cursor cursor, int index) {
    byte encoding = encodings[index];
    if (encoding <= INT) {
      long value = cursor.readLong();
      return encoding == INT ? (int) value : value;
    }
    if (encoding == BYTE) {
      return cursor.readByte();
    }
    Values.skipField(cursor, fields[index], 0);
    return 0;
  }

  private static byte encodingOf(Type.Field field) {
    if (field.array()) {
      return OTHER;
    }
    if (field.pooled()) {
      return LONG;
    }
    return switch (field.type().encoding()) {
      case LONG -> LONG;
      case INT, SHORT, CHAR -> INT;
      case BOOLEAN, BYTE -> BYTE;
      case FLOAT, DOUBLE, STRING, STRUCT -> OTHER;
    };
  }
}
