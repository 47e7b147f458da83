package io.memtrace.samples.service;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.samples.Buffer;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;

/** Handles a request: receives a document, encodes it with its tenant's table, and sums it. */
final class Encoder {
  /** One request in this many has to be tried again. */
  private static final int RETRY_EVERY = 100;

  private static final int RETRY_BYTES = 4 << 10;

  private final TableCache cache = new TableCache();
  private final ScratchPool pool = new ScratchPool();
  private final Map<Long, Buffer> retries = new ConcurrentHashMap<>();
  private final boolean fixed;

  Encoder(boolean fixed) {
    this.fixed = fixed;
  }

  /** Returns the checksum of the encoded document, which depends on the id alone. */
  long handle(long id) throws InterruptedException {
    try (Buffer body = receive(id)) {
      long checksum = encode(id, body.bytes());
      return id % RETRY_EVERY == RETRY_EVERY - 1 ? retry(id, body.bytes()) : checksum;
    }
  }

  /** A document of 4, 5, 6 or 7 KiB, held for as long as its request is in flight. */
  private static Buffer receive(long id) {
    try (Scope receive = Memtrace.scope("receive")) {
      Buffer body = new Buffer((int) (4 + id % 4) << 10);
      SplittableRandom random = new SplittableRandom(id);
      for (int at = 0; at < body.bytes().capacity(); at += Long.BYTES) {
        body.bytes().putLong(at, random.nextLong());
      }
      return body;
    }
  }

  private long encode(long id, ByteBuffer document) throws InterruptedException {
    try (Scope encode = Memtrace.scope("encode")) {
      ByteBuffer table = cache.tableOf((int) (id % TableCache.TENANTS));
      ByteBuffer scratch = pool.borrow();
      try {
        ByteBuffer encoded = scratch.clear().limit(document.capacity());
        byte previous = 0;
        for (int at = 0; at < document.capacity(); at++) {
          previous = table.get((previous & 0xff) << 8 | (document.get(at) & 0xff));
          encoded.put(at, previous);
        }
        CRC32C checksum = new CRC32C();
        checksum.update(encoded);
        return checksum.getValue();
      } finally {
        pool.giveBack(scratch);
      }
    }
  }

  private long retry(long id, ByteBuffer document) throws InterruptedException {
    try (Scope retry = Memtrace.scope("retry")) {
      Buffer head = new Buffer(RETRY_BYTES);
      head.bytes().put(0, document, 0, RETRY_BYTES);
      retries.put(id, head);
    }
    long checksum = encode(id, document);
    // The leak: without the fix, the copy stays in the table after the retry has succeeded.
    Buffer done = fixed ? retries.remove(id) : null;
    if (done != null) {
      done.close();
    }
    return checksum;
  }
}
