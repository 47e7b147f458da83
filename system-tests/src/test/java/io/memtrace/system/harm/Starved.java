package io.memtrace.system.harm;

import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Space;
import io.memtrace.Traffic;
import io.memtrace.system.support.RawMemory;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import jdk.jfr.Event;
import jdk.jfr.Name;

/** Programs in which something happens for the first time while the heap or the stack is full. */
final class Starved {
  private Starved() {}

  /** Prints whether the JVM still cleans direct buffers, after it cleaned some with a full heap. */
  public static final class Cleaning {
    private static final ByteBuffer[] BUFFERS = new ByteBuffer[50];

    public static void main(String[] args) throws Exception {
      BufferPoolMXBean pool = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).get(0);
      for (BufferPoolMXBean other : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
        pool = other.getName().equals("direct") ? other : pool;
      }
      long before = pool.getCount();
      ByteBuffer.allocateDirect(1);
      awaitCount(pool, before);
      for (int i = 0; i < BUFFERS.length; i++) {
        BUFFERS[i] = ByteBuffer.allocateDirect(1001);
      }
      FullHeap.fill();
      for (int i = 0; i < BUFFERS.length; i++) {
        BUFFERS[i] = null;
        FullHeap.topUp();
      }
      FullHeap.release();
      ByteBuffer.allocateDirect(1);
      awaitCount(pool, before);
      System.out.println("all cleaned");
    }

    private static void awaitCount(BufferPoolMXBean pool, long count) throws InterruptedException {
      while (pool.getCount() > count) {
        System.gc();
        Thread.sleep(10);
      }
    }
  }

  /** Overflows inside reports, again and again, and then writes an event of its own. */
  public static final class Overflowing {
    @Name("test.Own")
    static final class Own extends Event {}

    public static void main(String[] args) throws Exception {
      new Own().commit();
      for (int i = 0; i < 100; i++) {
        try {
          parse();
        } catch (StackOverflowError tooDeep) {
          // The next input.
        }
      }
      new Own().commit();
      System.out.println("recovered");
      System.in.read();
    }

    @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
    private static void parse() {
      long address = RawMemory.allocate(10);
      try {
        parse();
      } finally {
        RawMemory.free(address);
      }
    }
  }

  /** Loads one of the API's classes at the edge of the stack, before or after the others. */
  public static final class EdgeLoading {
    private static Class<?> loaded;

    public static void main(String[] args) throws Exception {
      if (Boolean.parseBoolean(args[0])) {
        // This opens the library's jar, which the JDK itself cannot do with no room.
        Class.forName("io.memtrace.internal.guard.Losses");
      } else {
        Memtrace.scope("first").close();
      }
      descend();
      try (AutoCloseable observing = new Traffic().observe()) {
        System.out.println(loaded.getSimpleName());
      }
    }

    @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
    private static void descend() {
      try {
        descend();
      } catch (StackOverflowError edge) {
        loaded = Observation.class;
      }
    }
  }

  /** Makes its first library calls with less and less in the way, then prints what it counts. */
  public static final class FirstCall {
    public static void main(String[] args) throws Exception {
      // The JDK itself loses a jar that it first opens with no room.
      Class.forName("io.memtrace.Direction");
      if (args[0].equals("heap")) {
        byte[][] reserve = new byte[30][];
        for (int i = 0; i < reserve.length; i++) {
          reserve[i] = new byte[500 * i];
        }
        FullHeap.fill();
        for (int i = 0; i < reserve.length; i++) {
          reserve[i] = null;
          call();
        }
        FullHeap.release();
      } else {
        descend();
      }
      Traffic traffic = new Traffic();
      try (AutoCloseable observing = traffic.observe()) {
        Memtrace.allocated(Space.named("later"), 1001);
      }
      System.out.println(traffic.allocations(Space.named("later")).liveBytes());
      LateRecording.write();
    }

    @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
    private static void descend() {
      try {
        descend();
      } catch (StackOverflowError edge) {
        // This frame is the last that fits.
      }
      call();
    }

    private static void call() {
      try {
        Memtrace.scope("first").close();
        Memtrace.allocated(Space.HOST, 1).release();
      } catch (VirtualMachineError loadingTheApi) {
        // The program's own instruction loads Memtrace and Space, and can fail to.
      }
    }
  }
}
