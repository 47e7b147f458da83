package io.memtrace.internal.probe;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/** The heap bytes that the calling thread has allocated. Only this class needs jdk.management. */
final class HeapCounter implements LongSupplier {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Returns -1 on a virtual thread, or if the application turned the counting off. */
  @Override
  public long getAsLong() {
    return threads.getCurrentThreadAllocatedBytes();
  }
}
