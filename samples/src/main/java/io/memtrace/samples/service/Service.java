package io.memtrace.samples.service;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** Feeds requests to a pool of threads, and says what they cost. */
public final class Service {
  private static final int MOST_IN_FLIGHT = 256;

  /** Requests arrive in bursts this far apart: a wake-up for each would cost more than its work. */
  private static final long TICK_NANOS = 1_000_000;

  private final Semaphore admission = new Semaphore(MOST_IN_FLIGHT);
  private final LongAdder checksums = new LongAdder();
  private final ExecutorService workers;
  private final Encoder encoder;
  private final long rate;

  /** The arguments are those of the command line. The benchmarks drive it too. */
  public Service(int threads, long rate, boolean fixed) {
    workers = Executors.newFixedThreadPool(threads);
    encoder = new Encoder(fixed);
    this.rate = rate;
  }

  /** Serves the requests and ends. An unknown option prints the usage. */
  public static void main(String[] arguments) throws InterruptedException {
    Options options;
    try {
      options = Options.parse(arguments);
    } catch (IllegalArgumentException wrong) {
      System.err.println(wrong.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
      return;
    }
    Service service = new Service(options.threads(), options.rate(), options.fixed());
    System.out.println("Serving as process " + ProcessHandle.current().pid() + ".");
    service.serve(0, options.warmUp());
    long start = System.nanoTime();
    Duration cpuBefore = cpuTime();
    service.serve(options.warmUp(), options.requests());
    Duration cpu = cpuTime().minus(cpuBefore);
    service.workers.shutdown();
    System.out.printf(
        Locale.ROOT,
        "Served %d requests in %.2f s, with %.1f us of CPU each. Checksum %x.%n",
        options.requests(),
        (System.nanoTime() - start) / 1e9,
        cpu.toNanos() / 1e3 / options.requests(),
        service.checksums.sum());
  }

  /** Returns once all of them are answered. */
  public void serve(long firstId, long requests) throws InterruptedException {
    long start = System.nanoTime();
    for (long sent = 0; sent < requests; sent++) {
      while (rate > 0 && System.nanoTime() - start < sent * 1e9 / rate) {
        LockSupport.parkNanos(TICK_NANOS);
      }
      admission.acquire();
      accept(firstId + sent);
    }
    admission.acquire(MOST_IN_FLIGHT);
    admission.release(MOST_IN_FLIGHT);
  }

  /** The block begins here, on the accepting thread, and ends on a worker. */
  private void accept(long id) {
    Scope request = Memtrace.begin("request");
    workers.execute(
        () -> {
          try (request;
              Scope.Entry inside = request.enter()) {
            checksums.add(encoder.handle(id));
          } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
          } finally {
            admission.release();
          }
        });
  }

  /** Of the whole process, so that JFR's own threads count too. */
  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
