package io.memtrace.benchmarks.workloads;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** Puts and gets random keys of a RocksDB in turn. A unit is one call. */
final class KeyValues implements Workload {
  private static final int KEYS = 100_000;
  private static final int PAIRS = 2000;

  private final Options options = new Options().setCreateIfMissing(true);
  private final WriteOptions writing = new WriteOptions();
  private final SplittableRandom random = new SplittableRandom(1);
  private final ByteBuffer key = ByteBuffer.allocate(16);
  private final byte[] value = new byte[100];
  private final RocksDB db;

  /** With no write-ahead log there is no system call, so the hooks weigh the most. */
  KeyValues(Path folder, boolean logged) throws RocksDBException {
    writing.setDisableWAL(!logged);
    db = RocksDB.open(options.setAvoidFlushDuringShutdown(true), folder.toString());
    random.nextBytes(value);
    for (int i = 0; i < KEYS; i++) {
      db.put(writing, key(i), value);
    }
  }

  @Override
  public int step() throws RocksDBException {
    for (int i = 0; i < PAIRS; i++) {
      db.put(writing, key(random.nextInt(KEYS)), value);
      if (db.get(key(random.nextInt(KEYS))) == null) {
        throw new IllegalStateException("a key is missing");
      }
    }
    return 2 * PAIRS;
  }

  @Override
  public void close() {
    db.close();
    writing.close();
    options.close();
  }

  private byte[] key(int number) {
    return key.putInt(0, number).array();
  }
}
