package io.memtrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.benchmarks.programs.Loops;
import io.memtrace.samples.service.Service;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Works for a turn on the core that a line of its input names, and answers with the CPU time of the
 * whole process for a unit of that work. That leaves out the JIT, whose work ends: the line {@code
 * compiler} asks for its milliseconds so far. The arguments are the library of {@link Loops}, a
 * folder for a database, and the workload's name.
 */
public final class Workloads {
  private static final int STEPS_PER_TURN = 5;

  private Workloads() {}

  public static void main(String[] arguments) throws Exception {
    System.load(arguments[0]);
    Compilers compilers = new Compilers();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (Workload workload = named(arguments[2], Path.of(arguments[1]))) {
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        System.out.println(
            line.equals("compiler")
                ? compilers.nanos() / 1e6
                : turn(workload, Integer.parseInt(line), compilers));
      }
    }
    System.exit(0);
  }

  private static double turn(Workload workload, int core, Compilers compilers) throws Exception {
    if (!Loops.confine(core)) {
      throw new IllegalStateException("this process may not use core " + core);
    }
    long before = -compilers.nanos() + Loops.processNanos() - workload.clientNanos();
    long units = 0;
    for (int i = 0; i < STEPS_PER_TURN; i++) {
      units += workload.step();
    }
    long after = Loops.processNanos() - workload.clientNanos() - compilers.nanos();
    return (double) (after - before) / units;
  }

  private static Workload named(String name, Path folder) throws Exception {
    return switch (name) {
      case "netty" -> new EchoServer();
      case "rocksdb" -> new KeyValues(Files.createTempDirectory(folder, "db"), true);
      case "rocksdb-unlogged" -> new KeyValues(Files.createTempDirectory(folder, "db"), false);
      case "arrow" -> new ArrowPipeline();
      case "service" -> service(0);
      case "paced-service" -> service(10_000);
      default -> throw new IllegalArgumentException(name);
    };
  }

  static Workload service(long rate) {
    Service service = new Service(4, rate, true);
    int requests = 200;
    return () -> {
      service.serve(0, requests);
      return requests;
    };
  }
}
