package io.memtrace.benchmarks.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Does a slice of work in a scope for each line of its input, and answers with a number. Its
 * argument is the library of {@link Loops}.
 */
public final class NativeWork {
  private static final long SLICE_NANOS = 20_000_000;
  private static final int WARM_UP_SLICES = 50;
  private static final int SCOPES = 200_000;

  private final ExecutorService secondThread = Executors.newSingleThreadExecutor();

  private NativeWork() {}

  public static void main(String[] arguments) throws Exception {
    System.load(arguments[0]);
    new NativeWork().serve();
  }

  private void serve() throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try {
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        try (Scope work = Memtrace.scope("work")) {
          System.out.println(answer(line.split(" ", -1)));
        }
      }
    } finally {
      secondThread.shutdown();
    }
  }

  private double answer(String[] request) throws Exception {
    return switch (request[0]) {
      case "malloc" -> Loops.mallocAndFree(SLICE_NANOS);
      case "malloc-on-two" -> mallocOnTwoThreads();
      case "new" -> Loops.newAndDelete(SLICE_NANOS);
      case "scope" -> scopes();
      case "warm-up" -> {
        for (int i = 0; i < WARM_UP_SLICES; i++) {
          answer(new String[] {request[1]});
        }
        yield 0;
      }
      case "hold" -> {
        Loops.hold(Integer.parseInt(request[1]));
        yield Loops.residentBytes();
      }
      case "release" -> {
        Loops.release();
        yield Loops.residentBytes();
      }
      default -> throw new IllegalArgumentException(request[0]);
    };
  }

  private double mallocOnTwoThreads() throws Exception {
    CyclicBarrier start = new CyclicBarrier(2);
    Callable<Double> loop =
        () -> {
          try (Scope shared = Memtrace.scope("loop")) {
            start.await();
            return Loops.mallocAndFree(SLICE_NANOS);
          }
        };
    Future<Double> second = secondThread.submit(Memtrace.wrapCallable(loop));
    return (loop.call() + second.get()) / 2;
  }

  private static double scopes() {
    long start = Loops.threadNanos();
    for (int i = 0; i < SCOPES; i++) {
      Memtrace.scope("empty").close();
    }
    return (double) (Loops.threadNanos() - start) / SCOPES;
  }
}
