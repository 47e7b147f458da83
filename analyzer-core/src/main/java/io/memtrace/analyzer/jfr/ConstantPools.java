package io.memtrace.analyzer.jfr;

import com.carrotsearch.hppc.LongIntHashMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's threads, stack traces, strings and other constants. They are indexed on first use, by
 * walking the records: the chain that links them is broken in a cut chunk. It belongs to one
 * thread.
 */
public final class ConstantPools {
  /** Many small events can each refer to one huge constant. Real chunks stay far below this. */
  private static final int MOST_REREADS = 256;

  private final Chunk chunk;
  private final Metadata metadata;
  private @Nullable Map<String, LongIntHashMap> offsets;
  private long bytesRead;

  public ConstantPools(Chunk chunk, Metadata metadata) {
    this.chunk = chunk;
    this.metadata = metadata;
  }

  /** Reads the whole event at an offset of the chunk. */
  public Struct event(int offset) {
    Cursor cursor = chunk.cursor();
    Type type = metadata.type(cursor.enterRecord(offset));
    if (type == null) {
      throw new FormatException("an event has an undeclared type");
    }
    Struct event = Values.readStruct(cursor, type, this, 0);
    cursor.expectEnd();
    return event;
  }

  /** The constant that a pooled field refers to, or null if the chunk lacks it. */
  public @Nullable Object constant(Type type, long id) {
    LongIntHashMap pool = index().get(type.name());
    int offset = pool == null ? 0 : pool.get(id);
    if (offset == 0 || bytesRead > (long) MOST_REREADS * chunk.size()) {
      return null;
    }
    Cursor cursor = chunk.cursor();
    cursor.seek(offset);
    try {
      Object value = Values.read(cursor, type, this, 0);
      return value instanceof Values.Reference ? null : value;
    } catch (FormatException pastALimit) {
      return null;
    } finally {
      bytesRead += cursor.position() - offset;
    }
  }

  @Nullable Object resolve(@Nullable Object value) {
    return value instanceof Values.Reference to ? constant(to.type(), to.id()) : value;
  }

  private Map<String, LongIntHashMap> index() {
    if (offsets == null) {
      offsets = new HashMap<>();
      Records records = new Records(chunk, metadata);
      while (records.next()) {
        if (records.typeId() == Records.CONSTANTS) {
          indexRecord(records.fields(), offsets);
        }
      }
    }
    return offsets;
  }

  private void indexRecord(Cursor cursor, Map<String, LongIntHashMap> index) {
    try {
      cursor.readLong(); // Start time.
      cursor.readLong(); // Duration.
      cursor.readLong(); // Distance to the previous such record.
      cursor.readByte(); // Purpose.
      for (int pools = cursor.readCount(); pools > 0; pools--) {
        Type type = metadata.type(cursor.readLong());
        if (type == null) {
          return;
        }
        LongIntHashMap pool = index.computeIfAbsent(type.name(), name -> new LongIntHashMap());
        for (int left = cursor.readCount(); left > 0; left--) {
          long id = cursor.readLong();
          int offset = cursor.position();
          Values.skip(cursor, type, 0);
          pool.putIfAbsent(id, offset);
        }
      }
    } catch (FormatException damaged) {
      // The constants before the damage are kept, and the others read as missing.
    }
  }
}
