package io.memtrace.system.process;

import io.memtrace.system.support.RawMemory;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes a known amount of each kind of memory, and exits at once. */
public final class GrowingProgram {
  static final int THREADS = 30;
  static final int LOADERS = 25;
  static final int DIRECT_MIB = 50;
  static final int FREED_MIB = 60;

  private static final List<Object> KEPT = new ArrayList<>();

  static final class Plugin extends ClassLoader {
    Plugin(byte[] classFile) {
      defineClass(null, classFile, 0, classFile.length);
    }
  }

  public static void main(String[] args) throws Exception {
    startThreads();
    loadPlugins();
    KEPT.add(ByteBuffer.allocateDirect(DIRECT_MIB << 20));
    freeBetweenSurvivors();
    System.exit(0);
  }

  private static void startThreads() throws InterruptedException, ExecutionException {
    for (int i = 0; i < THREADS; i++) {
      ExecutorService pool = Executors.newFixedThreadPool(1);
      KEPT.add(pool);
      pool.submit(GrowingProgram::fillStack).get();
    }
  }

  @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
  private static int fillStack() {
    try {
      return fillStack() + 1;
    } catch (StackOverflowError full) {
      return 0;
    }
  }

  /** It also drops a loader and a thread, and waits until the collector has taken both. */
  private static void loadPlugins() throws IOException, InterruptedException {
    byte[] classFile;
    try (InputStream in = Plugin.class.getResourceAsStream("GrowingProgram$Plugin.class")) {
      classFile = in.readAllBytes();
    }
    for (int i = 0; i < LOADERS; i++) {
      KEPT.add(new Plugin(classFile));
    }
    WeakReference<Plugin> loader = new WeakReference<>(new Plugin(classFile));
    WeakReference<Thread> thread = started();
    while (!loader.refersTo(null) || !thread.refersTo(null)) {
      System.gc();
      Thread.sleep(10);
    }
  }

  private static WeakReference<Thread> started() {
    Thread thread = new Thread(() -> {});
    thread.start();
    return new WeakReference<>(thread);
  }

  private static void freeBetweenSurvivors() {
    long[] blocks = new long[FREED_MIB * 16];
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = RawMemory.allocate(65_536);
      for (int at = 0; at < 65_536; at += 4096) {
        RawMemory.put(blocks[i] + at, 1);
      }
      RawMemory.allocate(2000);
    }
    for (long block : blocks) {
      RawMemory.free(block);
    }
  }
}
