package io.memtrace.benchmarks.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Takes and releases buffers of Netty's default allocator, 20 calls deep on a thread like an event
 * loop's. For each line of input it works for so many milliseconds, and prints the time of a pair.
 */
public final class PooledBuffers {
  private static final int DEPTH = 20;
  private static final int BATCH = 2048;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final ByteBuf[] RECENT = new ByteBuf[16];

  private PooledBuffers() {}

  public static void main(String[] arguments) {
    new FastThreadLocalThread(PooledBuffers::serve).start();
  }

  private static void serve() {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(millis -> System.out.println(churn(DEPTH, Long.parseLong(millis) * 1_000_000)));
  }

  private static double churn(int depth, long nanos) {
    if (depth > 0) {
      return churn(depth - 1, nanos);
    }
    long start = THREADS.getCurrentThreadCpuTime();
    for (long pairs = BATCH; ; pairs += BATCH) {
      replaceBatch();
      long spent = THREADS.getCurrentThreadCpuTime() - start;
      if (spent >= nanos) {
        return (double) spent / pairs;
      }
    }
  }

  private static void replaceBatch() {
    for (int i = 0; i < BATCH; i++) {
      int slot = i % RECENT.length;
      if (RECENT[slot] != null) {
        RECENT[slot].release();
      }
      RECENT[slot] = ByteBufAllocator.DEFAULT.directBuffer(256 + i);
    }
  }
}
