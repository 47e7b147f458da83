package io.memtrace.analyzer.jfr;

import java.util.Arrays;
import java.util.List;

/**
 * Reads chosen integer fields of one event type into an array, without allocating. A pooled field
 * gives its id, a boolean 0 or 1, and an int its unsigned value. Other fields are skipped. It is
 * fastest for fields that are chosen in the order in which the type declares them.
 */
public final class Projection {
  private final Type.Field[] fields;

  /** For each field of the type, its place in the result, or -1. */
  private final int[] places;

  /** How many fields at the start of the type go to the place that equals their position. */
  private final int inPlace;

  private final int width;

  public Projection(Type type, List<String> wanted) {
    fields = type.fields().toArray(new Type.Field[0]);
    width = wanted.size();
    places = new int[fields.length];
    int straight = 0;
    for (int i = 0; i < fields.length; i++) {
      places[i] = isInteger(fields[i]) ? wanted.indexOf(fields[i].name()) : -1;
      straight += straight == i && places[i] == i ? 1 : 0;
    }
    inPlace = straight;
  }

  /** The places that {@link #read} fills. */
  public int width() {
    return width;
  }

  /** The position in the type of the field that goes to a place, or -1 if it has none. */
  public int positionOf(int place) {
    for (int i = 0; i < places.length; i++) {
      if (places[i] == place) {
        return i;
      }
    }
    return -1;
  }

  /** Reads a whole event. A chosen field that the type lacks reads 0. */
  public void read(Cursor cursor, long[] into, int base) {
    cursor.expectRoom(fields.length);
    cursor.readLongs(into, base, inPlace);
    if (inPlace < width) {
      Arrays.fill(into, base + inPlace, base + width, 0);
    }
    if (inPlace < fields.length) {
      readRest(cursor, fields.length - 1, into, base);
    }
    cursor.expectEnd();
  }

  /** Reads an event's fields up to and including a position that {@link #positionOf} gave. */
  public void readThrough(Cursor cursor, int last, long[] into) {
    cursor.expectRoom(fields.length);
    cursor.readLongs(into, 0, Math.min(inPlace, last + 1));
    if (inPlace <= last) {
      readRest(cursor, last, into, 0);
    }
  }

  private void readRest(Cursor cursor, int last, long[] into, int base) {
    for (int i = inPlace; i <= last; i++) {
      if (places[i] >= 0) {
        into[base + places[i]] = cursor.readLong();
      } else if (fields[i].isText()) {
        cursor.skipText();
      } else {
        Values.skipField(cursor, fields[i], 0);
      }
    }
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
