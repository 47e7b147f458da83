package io.memtrace.system.agent;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;

/** The JDK's own count of the bytes in direct buffers. */
final class DirectPool {
  private static final BufferPoolMXBean POOL =
      ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
          .filter(bean -> bean.getName().equals("direct"))
          .findFirst()
          .orElseThrow();

  private DirectPool() {}

  static long capacity() {
    return POOL.getTotalCapacity();
  }

  /** Collects garbage until the cleaner has brought the count down to this. */
  static void shrinkTo(long bytes) {
    for (int round = 0; capacity() > bytes; round++) {
      if (round == 500) {
        throw new AssertionError(capacity() + " bytes stay in direct buffers, not " + bytes);
      }
      System.gc();
      LockSupport.parkNanos(1_000_000);
    }
  }
}
