package io.memtrace.analyzer.jfr;

import com.carrotsearch.hppc.IntArrayList;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds each chunk's own metadata. Chunks whose metadata has the same bytes share one object. */
public final class MetadataReader {
  /** The JDK's own types take about 100 kB. */
  private static final int LARGEST_METADATA = 16 << 20;

  /** Comparing two buffers is far quicker than hashing one. */
  private final Map<ByteBuffer, Metadata> known = new TreeMap<>();

  /** Returns null if the chunk has none that can be read. */
  public @Nullable Metadata read(Chunk chunk) {
    IntArrayList candidates = new IntArrayList();
    long declared = chunk.header().metadataOffset();
    if (declared >= Header.BYTES && declared < chunk.size()) {
      candidates.add((int) declared);
    }
    if (chunk.ending() == Chunk.Ending.WHOLE && !candidates.isEmpty()) {
      Metadata metadata = readAt(chunk, candidates.get(0));
      if (metadata != null) {
        return metadata;
      }
    }
    // Later metadata has all the types of the earlier, and the header may not point to it yet.
    findAll(chunk, candidates);
    for (int i = candidates.size() - 1; i >= 0; i--) {
      Metadata metadata = readAt(chunk, candidates.get(i));
      if (metadata != null) {
        return metadata;
      }
    }
    return null;
  }

  private static void findAll(Chunk chunk, IntArrayList offsets) {
    Cursor cursor = chunk.cursor();
    long typeId = 0;
    for (int at = Header.BYTES; at < chunk.size() && typeId >= 0; at = cursor.limit()) {
      typeId = cursor.tryRecord(at);
      if (typeId == Records.METADATA) {
        offsets.add(at);
      }
    }
  }

  private @Nullable Metadata readAt(Chunk chunk, int offset) {
    Cursor cursor = chunk.cursor();
    try {
      if (cursor.enterRecord(offset) != Records.METADATA) {
        return null;
      }
      cursor.readLong(); // Start time.
      cursor.readLong(); // Duration.
      cursor.readLong(); // Serial.
      int size = cursor.limit() - cursor.position();
      if (size <= 0 || size > LARGEST_METADATA) {
        return null;
      }
      ByteBuffer content = chunk.slice(cursor.position(), cursor.limit());
      return known.computeIfAbsent(content, unused -> new Metadata(cursor));
    } catch (FormatException damaged) {
      return null;
    }
  }
}
