package io.memtrace.analyzer.jfr;

import io.memtrace.analyzer.input.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Walks a chunk's records in file order. After damage it goes on at the next place from which a run
 * of known records follows.
 */
public final class Records {
  static final long METADATA = 0;
  static final long CONSTANTS = 1;

  private static final int CONVINCING_RUN = 12;
  private static final int SHORT_RECORD = 128;

  private final Chunk chunk;
  private final Metadata metadata;
  private final Cursor cursor;
  private final Cursor probe;
  private final Pages pages;
  private int offset;
  private int next = Header.BYTES;
  private long typeId = METADATA;
  private @Nullable Problem damage;

  /** The metadata is the chunk's own or, failing that, a neighbour's from the same JVM. */
  public Records(Chunk chunk, Metadata metadata) {
    this.chunk = chunk;
    this.metadata = metadata;
    this.cursor = chunk.cursor();
    this.probe = chunk.cursor();
    this.pages = chunk.pages(1);
  }

  /** Moves to the next record, and returns false if there is none. */
  public boolean next() {
    while (next < chunk.size()) {
      long id = cursor.tryRecord(next);
      if (id >= 0 && (isKnown(id) || startsRun(cursor.limit()))) {
        offset = next;
        next = cursor.limit();
        typeId = id;
        return true;
      }
      skipDamage();
    }
    return false;
  }

  /** Goes back or ahead, to just after a record that a walk has found before. */
  public void resumeAfter(int record) {
    cursor.tryRecord(record);
    next = cursor.limit();
  }

  /** Passes quickly over the usual records of some types that come next, and returns how many. */
  public int passOver(Projections projections) {
    int count = 0;
    for (int passed = 1; passed != 0; count += passed) {
      passed = passOverPage(projections);
    }
    return count;
  }

  /**
   * Passes over such records while the rows have room. Each gives a row with its first few fields,
   * and its offset goes to the index of that row. The rest of it is not checked.
   */
  public void readStarts(Projections projections, int fields, Rows rows, int[] offsets) {
    for (int before = -1; before != next; ) {
      before = next;
      readStartsOnPage(projections, fields, rows, offsets);
    }
  }

  private void readStartsOnPage(Projections projections, int fields, Rows rows, int[] offsets) {
    int start = next & -Pages.SIZE;
    int room = chunk.size() - start;
    byte[] page = pages.at(start);
    int at = next - start;
    while (at < Pages.SIZE && rows.room() != 0) {
      Projection projection = projections.ofUsual(page, at);
      int end = at + page[at];
      if (projection == null
          || end > room
          || Pages.readLongs(page, at + projection.head, rows.fields, rows.end(), fields) > end) {
        break;
      }
      offsets[rows.size()] = start + at;
      rows.add(projection.tag, fields);
      at = end;
    }
    next = start + at;
  }

  private int passOverPage(Projections projections) {
    int start = next & -Pages.SIZE;
    int room = chunk.size() - start;
    byte[] page = pages.at(start);
    int count = 0;
    int at = next - start;
    while (at < Pages.SIZE && projections.ofUsual(page, at) != null && at + page[at] <= room) {
      at += page[at];
      count++;
    }
    next = start + at;
    return count;
  }

  public long typeId() {
    return typeId;
  }

  /** The record's offset in its chunk. */
  public int offset() {
    return offset;
  }

  /** A cursor at the record's first field. */
  public Cursor fields() {
    return cursor;
  }

  /** Whether the record is metadata, constants, or an event that is filled by its type's fields. */
  public boolean fitsItsType() {
    Type type = metadata.type(probe.tryRecord(offset));
    return typeId <= CONSTANTS || (type != null && fillsProbe(type));
  }

  /** The first damage that was passed. The ragged end of a chunk that is not whole is none. */
  public @Nullable Problem damage() {
    return damage;
  }

  private boolean isKnown(long id) {
    return id == METADATA || id == CONSTANTS || metadata.type(id) != null;
  }

  private void skipDamage() {
    if (chunk.ending() == Chunk.Ending.UNFINISHED && next >= chunk.header().size()) {
      // The record that was being written. What looks like records inside it is none.
      next = chunk.size();
      return;
    }
    int from = next;
    do {
      next++;
    } while (next < chunk.size() && !resumesAt(next));
    if (damage == null && (next < chunk.size() || chunk.ending() == Chunk.Ending.WHOLE)) {
      damage = chunk.problem(from, (next - from) + " bytes are corrupt");
    }
  }

  /**
   * Text can pass for a run of known records, and one false size can jump over sound events. So the
   * run must start with a short event, and each short one must be filled by its fields.
   */
  private boolean resumesAt(int from) {
    if (!startsRun(from)) {
      return false;
    }
    int at = from;
    for (int count = 0; count < CONVINCING_RUN && at < chunk.size(); count++) {
      long id = probe.tryRecord(at);
      int end = probe.limit();
      Type type = id > CONSTANTS && end - at < SHORT_RECORD ? metadata.type(id) : null;
      if (type == null ? count == 0 : !fillsProbe(type)) {
        return false;
      }
      at = end;
    }
    return true;
  }

  private boolean fillsProbe(Type type) {
    try {
      Values.skip(probe, type, 0);
      probe.expectEnd();
      return true;
    } catch (FormatException noSuchEvent) {
      return false;
    }
  }

  private boolean startsRun(int from) {
    int at = from;
    for (int count = 0; count < CONVINCING_RUN && at < chunk.size(); count++) {
      if (!isKnown(probe.tryRecord(at))) {
        return false;
      }
      at = probe.limit();
    }
    return true;
  }
}
