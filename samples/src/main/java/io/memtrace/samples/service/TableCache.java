package io.memtrace.samples.service;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/** Each tenant's encoding table. It fills once and then stays as it is: large, but no leak. */
final class TableCache {
  static final int TENANTS = 64;

  /** One entry for each pair of bytes. */
  private static final int TABLE_BYTES = 1 << 16;

  private final Map<Integer, ByteBuffer> tables = new ConcurrentHashMap<>();

  ByteBuffer tableOf(int tenant) {
    return tables.computeIfAbsent(tenant, TableCache::load);
  }

  private static ByteBuffer load(int tenant) {
    try (Scope cache = Memtrace.scope("cache")) {
      ByteBuffer table = ByteBuffer.allocateDirect(TABLE_BYTES);
      // It is never freed, so the token is not kept.
      Memtrace.allocated(Space.HOST, TABLE_BYTES);
      SplittableRandom random = new SplittableRandom(tenant);
      for (int at = 0; at < TABLE_BYTES; at += Long.BYTES) {
        table.putLong(at, random.nextLong());
      }
      return table;
    }
  }
}
