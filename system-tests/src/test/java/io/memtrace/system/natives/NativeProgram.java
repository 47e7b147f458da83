package io.memtrace.system.natives;

import com.sun.jna.Function;
import com.sun.jna.Native;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.system.support.RawMemory;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** Each argument names a step. A step uses native memory in scopes, with sizes of its own. */
public final class NativeProgram {
  static final int MIB = 1 << 20;
  static final int VIRTUAL_THREADS = 8;
  static final int TURNS = 500;

  private NativeProgram() {}

  public static void main(String[] args) throws Throwable {
    // The first call of a native method looks it up, for which the JDK's libraries allocate.
    Calls.free(Calls.malloc(1));
    Calls.free(Calls.mallocOnOwnThread(1));
    Calls.munmap(Calls.mmap(MIB), MIB);
    for (String step : args) {
      switch (step) {
        case "sizes" -> sizes();
        case "threads" -> threads();
        case "virtual" -> virtualThreads();
        case "recorder" -> askForTheRecorderOnVirtualThreads();
        case "plugin" -> plugin();
        case "jna" -> jna();
        case "ffm" -> ffm();
        case "fail" -> fail();
        case "spike" -> spike();
        case "spawn" -> spawn();
        case "mappings" -> tooManyMappings();
        case "late" -> recordLate();
        case "wait" -> waitForInput();
        default -> throw new IllegalArgumentException(step);
      }
    }
  }

  private static void sizes() {
    long handedOn;
    try (Scope load = Memtrace.scope("load")) {
      Calls.malloc(1001);
      try (Scope parse = Memtrace.scope("parse")) {
        Calls.malloc(20_003);
        handedOn = Calls.malloc(300_007);
      }
      Calls.malloc(11);
    }
    try (Scope map = Memtrace.scope("map")) {
      long start = Calls.mmap(8 * MIB);
      for (int offset = 0; offset < MIB; offset += 4096) {
        RawMemory.put(start + offset, 1);
      }
      Calls.munmap(start + 2 * MIB, MIB);
    }
    try (Scope clean = Memtrace.scope("clean")) {
      Calls.free(handedOn);
    }
  }

  private static void threads() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    Callable<Long> task = () -> Calls.malloc(5003);
    Callable<Long> plain = () -> Calls.malloc(7_000_003);
    Runnable empty = () -> {};
    pool.submit(empty).get();
    long address;
    try (Scope request = Memtrace.scope("request")) {
      pool.submit(Memtrace.wrapCallable(task)).get();
      pool.submit(plain).get();
      Calls.mallocOnOwnThread(9_000_001);
      address = Calls.malloc(70_001);
    }
    RawMemory.free(address);
    pool.shutdown();
  }

  /** Thread number n keeps n bytes at each turn. Number 0 has no scope, and keeps 10,000. */
  private static void virtualThreads() throws Exception {
    ExecutorService threads = virtualThreadPerTask();
    List<Callable<Void>> tasks = new ArrayList<>();
    for (int number = 0; number <= VIRTUAL_THREADS; number++) {
      int bytes = number;
      String label = "thread " + number;
      tasks.add(
          () -> {
            try (Scope scope = bytes == 0 ? null : Memtrace.scope(label)) {
              takeTurns(bytes == 0 ? 10_000 : bytes);
            }
            return null;
          });
    }
    for (Future<Void> result : threads.invokeAll(tasks)) {
      result.get();
    }
  }

  /**
   * The first starts JFR, and the others wait for that on a monitor, and so leave their carriers.
   */
  private static void askForTheRecorderOnVirtualThreads() throws Exception {
    ExecutorService threads = virtualThreadPerTask();
    threads.invokeAll(Collections.nCopies(8, FlightRecorder::getFlightRecorder));
    threads.invokeAll(Collections.nCopies(1000, () -> Calls.malloc(1000)));
  }

  public static ExecutorService virtualThreadPerTask() throws ReflectiveOperationException {
    return (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  @SuppressWarnings("ThreadPriorityCheck") // It gives the carrier to another virtual thread.
  private static void takeTurns(int bytes) {
    for (int turn = 0; turn < TURNS; turn++) {
      Thread.yield();
      Calls.malloc(bytes);
    }
  }

  private static void plugin() {
    try (Scope plugin = Memtrace.scope("plugin")) {
      Calls.mallocInPlugin(System.getProperty("plugin"), 8009);
    }
  }

  private static void jna() {
    Function malloc = Function.getFunction("c", "malloc");
    Function free = Function.getFunction("c", "free");
    free.invokeVoid(new Object[] {malloc.invokeLong(new Object[] {1L})});
    Native.free(Native.malloc(1));
    try (Scope jna = Memtrace.scope("jna")) {
      malloc.invokeLong(new Object[] {40_009L});
      Native.malloc(500_009);
      free.invokeVoid(new Object[] {Calls.malloc(6_000_011)});
    }
  }

  private static void ffm() throws Throwable {
    MethodHandle malloc = Downcalls.toLongFunction("malloc");
    MethodHandle free = Downcalls.toLongFunction("free");
    free.invokeWithArguments(malloc.invokeWithArguments(1L));
    try (Scope ffm = Memtrace.scope("ffm")) {
      malloc.invokeWithArguments(40_009L);
      Calls.free((long) malloc.invokeWithArguments(500_009L));
      free.invokeWithArguments(Calls.malloc(6_000_011));
    }
  }

  private static void fail() {
    try (Scope cache = Memtrace.scope("cache")) {
      Calls.malloc(3_000_017);
    }
    try (Scope greedy = Memtrace.scope("greedy")) {
      System.out.println("got " + Calls.malloc(1L << 60));
    }
  }

  /** Holds 100 MiB until it is told to go on. */
  private static void spike() throws Exception {
    try (Scope spike = Memtrace.scope("spike")) {
      long address = Calls.malloc(100 * MIB);
      waitForInput();
      Calls.free(address);
    }
  }

  private static void spawn() throws Exception {
    Thread busy =
        new Thread(
            () -> {
              while (!Thread.interrupted()) {
                Calls.free(Calls.malloc(64));
              }
            });
    busy.start();
    for (int child = 0; child < 30; child++) {
      System.out.print(new ProcessBuilder("sh", "-c", "exit 7").start().waitFor());
    }
    busy.interrupt();
  }

  private static void tooManyMappings() {
    for (int count = 0; count < 140_000; count++) {
      Calls.mmap(1);
    }
  }

  private static void recordLate() throws Exception {
    try (Recording recording = new Recording()) {
      recording.start();
      recording.stop();
      recording.dump(Path.of(System.getProperty("late")));
    }
  }

  private static void waitForInput() throws Exception {
    System.out.println("waiting");
    while (System.in.read() >= 0) {
      // Only the end of the input matters.
    }
  }
}
