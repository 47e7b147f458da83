package io.memtrace.junit.examples;

import io.memtrace.Memtrace;
import io.memtrace.junit.NoLeaks;
import java.lang.ref.Cleaner;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@NoLeaks
public class LeakingNatively {
  private static final ExecutorService OLDER = Executors.newSingleThreadExecutor();
  private static final Cleaner CLEANER = Cleaner.create();

  private static class Worker extends Thread {}

  private static final class Compressor extends Worker {
    @Override
    public void run() {
      new Deflater().reset();
    }
  }

  @BeforeAll
  static void startThread() {
    OLDER.execute(() -> {});
  }

  @AfterAll
  static void endThread() {
    OLDER.shutdown();
  }

  @Test
  void deflater() {
    new Deflater().reset();
  }

  @Test
  void collectedDeflater() throws InterruptedException {
    new Deflater().reset();
    collect();
  }

  @Test
  void inflater() {
    new Inflater().reset();
  }

  @Test
  void threadSubclass() {
    Threads.runToEnd(new Compressor());
  }

  @Test
  void virtualThread() throws Exception {
    Threads.runToEnd(Threads.lightest(() -> new Deflater().reset()));
  }

  @Test
  void wrappedTask() throws Exception {
    Memtrace.wrap(OLDER).submit(() -> new Deflater().reset()).get();
    collect();
  }

  private static void collect() throws InterruptedException {
    CountDownLatch cleaned = new CountDownLatch(1);
    CLEANER.register(new Object(), cleaned::countDown);
    do {
      System.gc();
    } while (!cleaned.await(100, TimeUnit.MILLISECONDS));
  }
}
