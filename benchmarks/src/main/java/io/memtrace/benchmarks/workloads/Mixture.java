package io.memtrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.Holder;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Snapshot;
import io.memtrace.Space;
import io.memtrace.benchmarks.programs.Loops;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.Deflater;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.apache.arrow.memory.RootAllocator;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;

/**
 * Runs all workloads at once, on new threads, for one round for each line of its input. Its
 * arguments are the library of {@link Loops} and a folder of its own.
 */
public final class Mixture {
  /** What each pool, and a mapping, holds from the start to the end. */
  public static final int HELD_BYTES = 1 << 17;

  private static final int STEPS = 50;

  private final Path folder;
  private final Workload echo = new EchoServer();
  private final Workload service = Workloads.service(0);

  @SuppressWarnings("ModifiedButNotUsed") // It keeps them from the collector.
  private final List<Object> held = new ArrayList<>();

  private Mixture(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    try (Scope scope = Memtrace.scope("held");
        FileChannel file =
            FileChannel.open(Files.write(folder.resolve("mapped"), new byte[HELD_BYTES]))) {
      held.add(new RootAllocator().buffer(HELD_BYTES));
      held.add(PooledByteBufAllocator.DEFAULT.directBuffer(HELD_BYTES));
      held.add(file.map(FileChannel.MapMode.READ_ONLY, 0, HELD_BYTES));
    }
  }

  public static void main(String[] arguments) throws Exception {
    System.load(arguments[0]);
    Mixture mixture = new Mixture(Files.createDirectories(Path.of(arguments[1])));
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      System.out.println(mixture.answer(line));
    }
    System.exit(0);
  }

  private long answer(String request) throws Exception {
    switch (request) {
      case "heap" -> {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
      }
      case "resident" -> {
        Loops.release();
        return Loops.residentBytes();
      }
      case "wrong" -> {
        return wrongTotals();
      }
      case "none" -> round();
      default -> {
        try (Recording recording =
            new Recording(Configuration.create(Path.of("settings", request + ".jfc")))) {
          recording.start();
          round();
          recording.stop();
          recording.dump(folder.resolve("round.jfr"));
        }
      }
    }
    return 0;
  }

  private void round() throws Exception {
    Path database = folder.resolve("database");
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Workload rocksDb = new KeyValues(database, true);
        Workload arrow = new ArrowPipeline()) {
      List<Callable<Integer>> tasks =
          List.of(
              () -> steps("echo", echo),
              () -> steps("service", service),
              () -> steps("rocksdb", rocksDb),
              () -> steps("passing", arrow),
              () -> steps("passing", Mixture::compress));
      for (Future<Integer> task : threads.invokeAll(tasks)) {
        task.get();
      }
    } finally {
      threads.shutdown();
    }
    try (Options options = new Options()) {
      RocksDB.destroyDB(database.toString(), options);
    }
  }

  private static int steps(String label, Workload workload) throws Exception {
    int units = 0;
    for (int i = 0; i < STEPS; i++) {
      try (Scope scope = Memtrace.scope(label)) {
        units += workload.step();
      }
    }
    return units;
  }

  private static int compress() {
    for (int i = 0; i < 100; i++) {
      new Deflater().end();
      PooledByteBufAllocator.DEFAULT.directBuffer(1 + i * 97).release();
    }
    return 100;
  }

  /** How many of the totals that the program knows for itself the ledger has wrong. */
  private static long wrongTotals() {
    Snapshot ledger = Memtrace.snapshot();
    long wrong = live(ledger, "native:malloc", "passing") == 0 ? 0 : 1;
    for (String space : List.of("pool:arrow", "pool:netty", "mapped:file")) {
      wrong += ledger.isComplete(Space.named(space)) ? 0 : 1;
      wrong += live(ledger, space, "held") == HELD_BYTES ? 0 : 1;
      wrong += live(ledger, space, "passing") == 0 ? 0 : 1;
    }
    return wrong;
  }

  private static long live(Snapshot ledger, String space, String label) {
    return ledger.holders(Space.named(space)).stream()
        .filter(holder -> holder.path().equals(List.of(label)))
        .mapToLong(Holder::liveBytes)
        .sum();
  }
}
