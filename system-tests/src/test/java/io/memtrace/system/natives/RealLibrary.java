package io.memtrace.system.natives;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdCompressCtx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteOptions;

/** A way to make each library hold some tens of MiB. A child JVM needs only that library's jar. */
enum RealLibrary {
  /** It is {@code libz.so.1}, or in some JDKs a part of {@code libzip.so}. */
  ZLIB("libz", "none") {
    @Override
    long fill(List<AutoCloseable> open, Path folder) throws DataFormatException {
      byte[] plain = noise(10_007);
      byte[] packed = new byte[2 * plain.length];
      int streams = 200;
      for (int i = 0; i < streams; i++) {
        Deflater deflater = new Deflater();
        open.add(deflater::end);
        deflater.setInput(plain);
        int length = deflater.deflate(packed, 0, packed.length, Deflater.SYNC_FLUSH);
        Inflater inflater = new Inflater();
        open.add(inflater::end);
        inflater.setInput(packed, 0, length);
        inflater.inflate(plain);
      }
      // zconf.h: 256 KiB to deflate and 32 KiB to inflate, each with about 7 KB of small objects.
      return streams * ((256 + 32) * 1024L + 2 * 7000);
    }
  },

  ROCKSDB("librocksdbjni", "rocksdbjni") {
    @Override
    long fill(List<AutoCloseable> open, Path folder) throws Exception {
      RocksDB.loadLibrary();
      try (Options options = new Options().setCreateIfMissing(true);
          WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
          FlushOptions waiting = new FlushOptions().setWaitForFlush(true)) {
        options.setWriteBufferSize(256 << 20).setArenaBlockSize(1 << 16);
        options.setAvoidFlushDuringShutdown(true);
        RocksDB db = RocksDB.open(options, Files.createTempDirectory(folder, "db").toString());
        open.add(db);
        byte[] value = noise(1009);
        for (int i = 0; i < 60_000; i++) {
          db.put(unlogged, ("key " + i).getBytes(UTF_8), value);
          if (i == 10_000) {
            // One of RocksDB's own threads frees what this one has allocated so far.
            db.flush(waiting);
          }
        }
        return db.getLongProperty("rocksdb.size-all-mem-tables");
      }
    }
  },

  ZSTD("libzstd-jni", "zstd-jni") {
    @Override
    long fill(List<AutoCloseable> open, Path folder) {
      byte[] plain = noise(300_007);
      for (int i = 0; i < 12; i++) {
        ZstdCompressCtx context = new ZstdCompressCtx();
        open.add(context);
        context.setLevel(9).compress(plain);
      }
      return NO_COUNT;
    }
  },

  SQLITE("libsqlitejdbc", "sqlite-jdbc") {
    @Override
    long fill(List<AutoCloseable> open, Path folder) throws SQLException {
      // This build does not export sqlite3_memory_used, but all of its pages are in memory.
      return query(
          open,
          "jdbc:sqlite::memory:",
          """
          CREATE TABLE t AS
          WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)
          SELECT i, zeroblob(1009) FROM n
          """,
          "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()");
    }
  },

  DUCKDB("libduckdb_java", "duckdb_jdbc") {
    @Override
    long fill(List<AutoCloseable> open, Path folder) throws SQLException {
      // With one thread, all of the work is done in the caller's scope.
      return query(
          open,
          "jdbc:duckdb:;threads=1",
          "CREATE TABLE t AS SELECT hash(range) FROM range(16000000)",
          "SELECT sum(memory_usage_bytes) FROM duckdb_memory()");
    }
  };

  static final long NO_COUNT = -1;

  /** A part of the native library's name. */
  final String file;

  /** How its jar's name starts. */
  final String jar;

  RealLibrary(String file, String jar) {
    this.file = file;
    this.jar = jar;
  }

  /** Adds what must be closed to {@code open}, and returns the library's own count of bytes. */
  abstract long fill(List<AutoCloseable> open, Path folder) throws Exception;

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(1).nextBytes(bytes);
    return bytes;
  }

  private static long query(List<AutoCloseable> open, String url, String create, String count)
      throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    open.add(connection);
    try (Statement statement = connection.createStatement()) {
      statement.execute(create);
      try (ResultSet result = statement.executeQuery(count)) {
        result.next();
        return result.getLong(1);
      }
    }
  }
}
