package io.memtrace.system.answers;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import jdk.jfr.Configuration;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** Leaks beside a cache, a pool and requests in flight, and records that in several ways. */
final class Server {
  static final int ROUNDS = 200;
  static final int POOL = 250;
  static final int IN_FLIGHT = 3;

  private final Deque<Allocation> pool = new ArrayDeque<>();
  private final Deque<Allocation> requests = new ArrayDeque<>();
  private final Random sizes = new Random(1);

  /** Writes its recordings, one after another, into the folder that is its argument. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    Server server = new Server();
    try (Recording whole = new Recording()) {
      whole.start();
      Job.in(
          "cache",
          () -> IntStream.range(0, 50).forEach(i -> Memtrace.allocated(Space.HOST, 1 << 20)));
      Job.in("pool", () -> IntStream.range(0, POOL).forEach(i -> server.refill()));
      server.serve(ROUNDS);
      whole.dump(folder.resolve("whole.jfr"));
    }
    try (Recording late =
        new Recording(Configuration.create(Path.of(arguments[1], "stacks.jfc")))) {
      late.start();
      server.serve(ROUNDS);
      late.dump(folder.resolve("late.jfr"));
    }
    try (Recording light =
        new Recording(Configuration.create(Path.of(arguments[1], "light.jfc")))) {
      // Only the dumps make checkpoints, so that none falls among the first rounds by chance.
      light.enable("memtrace.Balance").withPeriod(Duration.ofHours(1));
      light.start();
      for (int i = 0; i < 5; i++) {
        server.serve(ROUNDS / 5);
        light.dump(folder.resolve(i == 0 ? "short-light.jfr" : "light.jfr"));
      }
    }
    try (Recording ring = new Recording()) {
      ring.setMaxSize(1);
      ring.start();
      server.serve(10);
      FlightRecorder.getFlightRecorder().takeSnapshot().close();
      server.serve(ROUNDS);
      ring.dump(folder.resolve("ring.jfr"));
    }
    try (Recording crowded = new Recording(Map.of("memtrace.Reading#blocks", "none"))) {
      crowded.start();
      Job.in("users", () -> IntStream.range(0, 1100).forEach(i -> Job.in("user-" + i, () -> {})));
      crowded.dump(folder.resolve("crowded.jfr"));
    }
  }

  private void serve(int rounds) throws InterruptedException {
    for (int i = 0; i < rounds; i++) {
      Job.in("convert", Server::forget);
      Job.in(
          "pool",
          () -> {
            pool.removeFirst().release();
            refill();
          });
      Job.in(
          "request", () -> requests.add(Memtrace.allocated(Space.HOST, 1 + sizes.nextInt(4096))));
      if (requests.size() > IN_FLIGHT) {
        requests.removeFirst().release();
      }
      Thread.sleep(3);
    }
  }

  private void refill() {
    pool.addLast(Memtrace.allocated(Space.HOST, 512));
  }

  private static void forget() {
    Memtrace.allocated(Space.HOST, 1);
  }
}
