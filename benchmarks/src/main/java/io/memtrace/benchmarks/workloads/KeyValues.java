package io.memtrace.benchmarks.programs;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** A RocksDB with no write-ahead log, whose system calls would hide the cost of the hooks. */
final class KeyValues implements AutoCloseable {
  private static final int KEYS = 100_000;
  private static final int PAIRS = 2500;

  private final Options options = new Options().setCreateIfMissing(true);
  private final WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
  private final SplittableRandom random = new SplittableRandom(1);
  private final ByteBuffer key = ByteBuffer.allocate(16);
  private final byte[] value = new byte[100];
  private final RocksDB db;

  KeyValues(Path folder) throws RocksDBException {
    db = RocksDB.open(options.setAvoidFlushDuringShutdown(true), folder.toString());
    random.nextBytes(value);
    for (int i = 0; i < KEYS; i++) {
      db.put(unlogged, key(i), value);
    }
  }

  /** Puts and gets random keys in turn, and returns the CPU time of one call. */
  double putAndGet() throws RocksDBException {
    long start = Loops.threadNanos();
    for (int i = 0; i < PAIRS; i++) {
      db.put(unlogged, key(random.nextInt(KEYS)), value);
      if (db.get(key(random.nextInt(KEYS))) == null) {
        throw new IllegalStateException("a key is missing");
      }
    }
    return (Loops.threadNanos() - start) / (2.0 * PAIRS);
  }

  @Override
  public void close() {
    db.close();
    unlogged.close();
    options.close();
  }

  private byte[] key(int number) {
    return key.putInt(0, number).array();
  }
}
