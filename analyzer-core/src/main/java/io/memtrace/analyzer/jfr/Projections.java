package io.memtrace.analyzer.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The projections of some event types, by type id. */
public final class Projections {
  private static final int SLOTS = 1024;

  private final LongObjectHashMap<Projection> all = new LongObjectHashMap<>();

  /** By the low bits of the id. Of two types that share those, one takes the slow way. */
  private final @Nullable Projection[] quick = new Projection[SLOTS];

  public void add(Projection projection) {
    all.put(projection.typeId, projection);
    if (projection.usual) {
      quick[(int) projection.typeId & (SLOTS - 1)] = projection;
    }
  }

  public @Nullable Projection get(long typeId) {
    return all.get(typeId);
  }

  /**
   * The projection of a usual record, which has a size of one byte, a type id of two or three, and
   * the very fields that were chosen. For any other it is null.
   */
  @Nullable Projection ofUsual(byte[] page, int record) {
    int id = (page[record + 1] & 0x7f) | page[record + 2] << 7;
    int head = 3;
    if (id < 0) {
      id = (id & 0x3fff) | page[record + 3] << 14;
      head = 4;
    }
    Projection found = quick[id & (SLOTS - 1)];
    return found != null
            && found.typeId == id
            && found.head == head
            && page[record + 1] < 0
            && page[record] > head
        ? found
        : null;
  }
}
