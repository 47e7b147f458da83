package io.memtrace.benchmarks.programs;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes events for a recording. Arguments: a shape, the events, the threads, events a second. */
public final class Workload implements Runnable {
  /** What a request does. */
  public enum Shape {
    /** Opens one of 50 scopes, frees an earlier request's memory and allocates its own. */
    PLAIN("plain", 4, 2048),
    /** The same, but its block stays open until its memory is freed. */
    OPEN_BLOCKS("100,000 blocks open at once", 4, 100_000),
    /** The same as plain, in two nested scopes. */
    PATHS("30,000 paths", 6, 2048),
    /** Only allocates. All is freed at the end. */
    LIVE("5 million live allocations", 2, 5_000_000);

    private final String description;
    private final int eventsPerRequest;
    private final int live;

    Shape(String description, int eventsPerRequest, int live) {
      this.description = description;
      this.eventsPerRequest = eventsPerRequest;
      this.live = live;
    }

    public String description() {
      return description;
    }
  }

  private static final String[] LABELS = new String[200];

  private final Shape shape;
  private final long requests;
  private final double nanosPerRequest;
  private final @Nullable Allocation[] held;
  private final @Nullable Scope[] open;

  private Workload(Shape shape, long events, int threads, long rate) {
    this.shape = shape;
    requests = events / threads / shape.eventsPerRequest + 1;
    nanosPerRequest = 1e9 * threads * shape.eventsPerRequest / rate;
    held = new Allocation[shape.live / threads];
    open = new Scope[shape == Shape.OPEN_BLOCKS ? held.length : 0];
  }

  public static void main(String[] arguments) throws InterruptedException {
    Arrays.setAll(LABELS, i -> "route-" + i);
    Shape shape = Shape.valueOf(arguments[0]);
    long events = Long.parseLong(arguments[1]);
    int count = Integer.parseInt(arguments[2]);
    long rate = Long.parseLong(arguments[3]);
    List<Thread> threads =
        Stream.generate(() -> new Thread(new Workload(shape, events, count, rate)))
            .limit(count)
            .toList();
    Memtrace.scope("start").close();
    long start = System.nanoTime();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    System.out.println((long) (events * 1e9 / (System.nanoTime() - start)) + " events a second");
  }

  @Override
  public void run() {
    long start = System.nanoTime();
    try (Scope service = Memtrace.scope("service");
        Scope worker = Memtrace.scope("worker")) {
      for (long i = 0; i < requests; i++) {
        serve(i, (int) (i % held.length));
        if (i % 256 == 0) {
          LockSupport.parkNanos(start + (long) (i * nanosPerRequest) - System.nanoTime());
        }
      }
      for (int slot = 0; slot < held.length; slot++) {
        release(slot);
      }
    }
  }

  private void serve(long request, int slot) {
    switch (shape) {
      case PLAIN -> replaceIn(LABELS[(int) (request % 50)], request, slot);
      case PATHS -> {
        try (Scope outer = Memtrace.scope(LABELS[(int) (request % 150)])) {
          replaceIn(LABELS[(int) (request / 150 % 199)], request, slot);
        }
      }
      case OPEN_BLOCKS -> {
        Scope block = Memtrace.begin(LABELS[(int) (request % 50)]);
        try (Scope.Entry inside = block.enter()) {
          replace(request, slot);
        }
        open[slot] = block;
      }
      case LIVE -> replace(request, slot);
    }
  }

  private void replaceIn(String label, long request, int slot) {
    try (Scope scope = Memtrace.scope(label)) {
      replace(request, slot);
    }
  }

  private void replace(long request, int slot) {
    release(slot);
    held[slot] = Memtrace.allocated(Space.HOST, 512 + request % 9973);
  }

  private void release(int slot) {
    Allocation allocation = held[slot];
    if (allocation != null) {
      allocation.release();
    }
    Scope block = slot < open.length ? open[slot] : null;
    if (block != null) {
      block.close();
    }
  }
}
