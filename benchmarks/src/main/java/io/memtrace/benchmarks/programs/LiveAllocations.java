package io.memtrace.benchmarks.programs;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Keeps ever more small blocks, and prints the most heap that each took as the tables grew. */
public final class LiveAllocations {
  private static final int STEP = 50_000;
  private static final int FIRST_MEASURED = 300_000;
  private static final int LAST = 1_000_000;

  private LiveAllocations() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Method allocate = type.getMethod("allocateMemory", long.class);
    allocate.invoke(instance.get(null), 8L);

    long before = usedHeap();
    double most = 0;
    for (int live = 1; live <= LAST; live++) {
      allocate.invoke(instance.get(null), 8L);
      if (live % STEP == 0 && live >= FIRST_MEASURED) {
        most = Math.max(most, (double) (usedHeap() - before) / live);
      }
    }
    System.out.println(most + " bytes each");
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
