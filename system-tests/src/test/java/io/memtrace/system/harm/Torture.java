package io.memtrace.system.harm;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.JCudaDriver;

/**
 * Drives every {@link Allocator} under one {@link Condition}, with seeded sizes and order. It
 * prints its results, which memtrace must not change, and then its own counts of what it still
 * holds.
 */
public final class Torture {
  enum Condition {
    CALM,
    FULL_HEAP,
    STACK_EDGE,
    TRANSFORMER,
    VIRTUAL_THREADS
  }

  /** What each allocator takes, and keeps, once the condition is over. */
  static final int AFTERWARDS = 1_000_003;

  private static final List<Allocator> ALL = new ArrayList<>();
  private static final CUcontext CONTEXT = new CUcontext();
  private static final AtomicInteger THROWN = new AtomicInteger();
  private static final AtomicInteger UNMOUNTED = new AtomicInteger();
  private static final AtomicLong CHECKSUM = new AtomicLong();
  private static volatile Thread mounted;

  private final List<Allocator> allocators = Allocator.oneOfEach();
  private final Random random;
  private int framesLeft;

  private Torture(long seed) {
    random = new Random(seed);
    ALL.addAll(allocators);
  }

  public static void main(String[] args) throws Exception {
    JCudaDriver.setExceptionsEnabled(true);
    JCudaDriver.cuInit(0);
    CUdevice device = new CUdevice();
    JCudaDriver.cuDeviceGet(device, 0);
    JCudaDriver.cuCtxCreate(CONTEXT, 0, device);

    Torture torture = new Torture(Long.parseLong(args[1]));
    torture.calmly(5000);
    switch (Condition.valueOf(args[0])) {
      case CALM -> {}
      case FULL_HEAP -> torture.withAFullHeap();
      case STACK_EDGE -> torture.atTheEdgeOfTheStack();
      case TRANSFORMER -> torture.insideATransformer();
      case VIRTUAL_THREADS -> torture.onVirtualThreads();
    }
    afterwards();

    System.out.println("threw " + THROWN + ", unmounted " + UNMOUNTED + ", read " + CHECKSUM);
    Map<String, Long> held = new TreeMap<>();
    for (Allocator allocator : ALL) {
      allocator.spaces().forEach(space -> held.merge(space, (long) allocator.held, Long::sum));
    }
    held.forEach((space, bytes) -> System.out.println(space + " " + bytes));
    LateRecording.write();
  }

  /** Shows that no lock, guard or scope was left behind. */
  private static void afterwards() throws Exception {
    for (Allocator allocator : Allocator.oneOfEach()) {
      allocator.allocate(AFTERWARDS);
      allocator.held = AFTERWARDS;
      ALL.add(allocator);
    }
  }

  private void calmly(int steps) throws Exception {
    for (int i = 0; i < steps; i++) {
      step(pick());
    }
  }

  private void withAFullHeap() throws Exception {
    FullHeap.fill();
    for (int i = 0; i < 40; i++) {
      Allocator allocator = pick();
      if (allocator.robust || (allocator.held > 0 && allocator instanceof Allocator.DirectBuffer)) {
        FullHeap.topUp();
        try {
          step(allocator);
        } catch (OutOfMemoryError thrown) {
          THROWN.incrementAndGet();
        }
      }
    }
    FullHeap.release();
  }

  private void atTheEdgeOfTheStack() {
    for (int round = 0; round < 3; round++) {
      for (Allocator allocator : allocators) {
        framesLeft = 400;
        descend(allocator, 8 + random.nextInt(5000));
      }
    }
  }

  /** Works in each of the last frames on its way back up. Its own calls overflow there too. */
  @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
  private void descend(Allocator allocator, int bytes) {
    try {
      descend(allocator, bytes);
    } catch (StackOverflowError edge) {
      // This frame is the last that fits.
    }
    try {
      if (framesLeft-- > 0 && (allocator.robust || allocator.held == 0)) {
        toggle(allocator, bytes);
      }
    } catch (StackOverflowError ownCall) {
      // The next frame has a little more room.
    } catch (Throwable other) {
      if (allocator.robust) {
        THROWN.incrementAndGet();
      }
    }
  }

  private void insideATransformer() throws Exception {
    byte[] classFile;
    try (InputStream in = FullHeap.class.getResourceAsStream("FullHeap.class")) {
      classFile = in.readAllBytes();
    }
    Thread thread = Thread.currentThread();
    Runnable idle = OtherAgent.work;
    Runnable oneStep =
        () -> {
          if (Thread.currentThread() == thread) {
            OtherAgent.work = idle;
            try {
              step(pick());
            } catch (Throwable thrown) {
              THROWN.incrementAndGet();
            }
          }
        };
    for (int i = 0; i < 300; i++) {
      new ClassLoader() {
        {
          OtherAgent.work = oneStep;
          defineClass(null, classFile, 0, classFile.length);
        }
      };
    }
  }

  /** Needs a scheduler with one carrier: then a thread that was unmounted finds another's mark. */
  private void onVirtualThreads() throws Exception {
    mounted = Thread.currentThread();
    List<Thread> rivals = List.of(new Thread(Torture::contend), new Thread(Torture::contend));
    rivals.forEach(Thread::start);
    List<Callable<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      tasks.add(new Torture(random.nextLong())::stayMounted);
    }
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    for (Future<Void> result : threads.invokeAll(tasks)) {
      result.get();
    }
    mounted = null;
    for (Thread rival : rivals) {
      rival.join();
    }
  }

  private Void stayMounted() throws Exception {
    for (int i = 0; i < 6000; i++) {
      Allocator allocator = pick();
      JCudaDriver.cuCtxSetCurrent(CONTEXT);
      mounted = Thread.currentThread();
      step(allocator);
      if (allocator.robust && mounted != Thread.currentThread()) {
        UNMOUNTED.incrementAndGet();
      }
      if (i % 100 == 0) {
        yieldCarrier();
      }
    }
    return null;
  }

  /** Fights the virtual threads for the same rows of the ledger, for as long as they run. */
  private static void contend() {
    Allocator raw = new Allocator.Raw();
    Allocator token = new Allocator.Token();
    try {
      for (int i = 0; i < 100_000 && mounted != null; i++) {
        raw.allocate(64);
        raw.free();
        token.allocate(64);
        token.free();
      }
    } catch (Exception e) {
      THROWN.incrementAndGet();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // It gives the other virtual threads their turn.
  private static void yieldCarrier() {
    Thread.yield();
  }

  private Allocator pick() {
    return allocators.get(random.nextInt(allocators.size()));
  }

  private void step(Allocator allocator) throws Exception {
    toggle(allocator, 8 + random.nextInt(5000));
    if (allocator.held > 0) {
      CHECKSUM.addAndGet(allocator.echo(random.nextInt()));
    }
  }

  private static void toggle(Allocator allocator, int bytes) throws Exception {
    if (allocator.held == 0) {
      allocator.allocate(bytes);
      allocator.held = bytes;
    } else {
      allocator.free();
      allocator.held = 0;
    }
  }
}
