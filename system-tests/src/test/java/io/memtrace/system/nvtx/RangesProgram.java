package io.memtrace.system.nvtx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.system.natives.Downcalls;
import io.memtrace.system.natives.NativeProgram;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Each argument names a step, which marks ranges and prints what NVTX answered. */
final class RangesProgram {
  static final int SHORT_RANGES = 20_000;
  static final int THREADS = 4;

  private static final Space JAVA = Space.named("java");

  private RangesProgram() {}

  public static void main(String[] args) throws Throwable {
    for (String step : args) {
      switch (step) {
        case "nest" -> nest();
        case "overlap" -> overlap();
        case "names" -> names();
        case "start" -> start();
        case "virtual" -> virtualThreads();
        case "hazards" -> hazards();
        case "child" -> child();
        case "unbalanced" -> unbalanced();
        case "small" -> say("small stack", Hazards.onSmallStack());
        case "given" -> say("given stack", Hazards.onGivenStack());
        case "overtaken" -> Hazards.overtakenInCriticalRegion(new byte[1]);
        case "awaited" -> Hazards.awaitWorkerInCriticalRegion(new byte[1]);
        case "downcalls" -> downcalls();
        case "plugin" -> Hazards.loadPlugin(System.getProperty("ranges"));
        case "worker" -> Hazards.workUntilExit();
        case "exit" -> System.exit(0);
        case "halt" -> Runtime.getRuntime().halt(0);
        case "wait" -> say("waited", waitForInput());
        default -> throw new IllegalArgumentException(step);
      }
    }
  }

  private static void nest() {
    // The first call of a native method looks it up, for which the JDK's libraries allocate.
    Ranges.malloc(1);
    Ranges.push("warm-up");
    Ranges.pop();
    try (Scope outer = Memtrace.scope("outer")) {
      int first = Ranges.push("range");
      Ranges.malloc(70_001);
      try (Scope inner = Memtrace.scope("inner")) {
        int second = Ranges.push("deep");
        Memtrace.allocated(JAVA, 3);
        say("levels", List.of(first, second, Ranges.pop()));
      }
      say("last pop", Ranges.pop());
      Memtrace.allocated(JAVA, 5);
    }
  }

  private static void overlap() {
    Ranges.push("first");
    int pushed = Ranges.pushInDomain();
    Ranges.pop();
    Memtrace.allocated(JAVA, 7);
    say("domain", List.of(pushed, Ranges.popInDomain()));
    Ranges.push("popped early");
    try (Scope scope = Memtrace.scope("goes on")) {
      Ranges.pop();
      Memtrace.allocated(JAVA, 11);
    }
    Memtrace.allocated(JAVA, 13);
  }

  private static void names() {
    try (Scope scope = Memtrace.scope("names")) {
      Ranges.everyKindOfName();
    }
  }

  private static void start() throws InterruptedException {
    try (Scope scope = Memtrace.scope("starter")) {
      long id = Ranges.start();
      Memtrace.allocated(JAVA, 19);
      Thread other = new Thread(() -> Ranges.end(id));
      other.start();
      other.join();
      Ranges.end(id);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // It gives the carrier to another virtual thread.
  private static void virtualThreads() throws Exception {
    if (Runtime.version().feature() < 21) {
      return;
    }
    ExecutorService threads = NativeProgram.virtualThreadPerTask();
    List<Future<Integer>> levels =
        IntStream.rangeClosed(1, THREADS)
            .mapToObj(
                number ->
                    threads.submit(
                        () -> {
                          int highest = 0;
                          for (int turn = 0; turn < 100; turn++) {
                            Ranges.push("virtual " + number);
                            Thread.yield();
                            Memtrace.allocated(JAVA, number);
                            highest |= Ranges.pop();
                          }
                          return highest;
                        }))
            .toList();
    for (Future<Integer> level : levels) {
      say("virtual level", level.get());
    }
  }

  private static void hazards() {
    RuntimeException thrown = new IllegalStateException();
    try {
      Hazards.throwAndWork(thrown);
    } catch (IllegalStateException caught) {
      say("same exception", caught.equals(thrown));
    }
    try (Scope scope = Memtrace.scope("copying")) {
      say("critical level", Hazards.inCriticalRegions(new byte[1], "€", SHORT_RANGES));
    }
    say("errno kept", Hazards.onNativeThreads(THREADS));
    say("callback level", Hazards.attachAndDetach());
    say("child status", Hazards.inForkedChild());
    say(
        "still attached",
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().startsWith("native-"))
            .count());
  }

  private static void child() throws Exception {
    byte[] all = new ProcessBuilder("env").start().getInputStream().readAllBytes();
    say("child has variable", new String(all, UTF_8).contains("NVTX_INJECTION"));
    say("variable", System.getenv("NVTX_INJECTION64_PATH"));
  }

  private static void unbalanced() {
    try (Scope scope = Memtrace.scope("innocent")) {
      say("unbalanced pop", Ranges.pop());
      Memtrace.allocated(JAVA, 23);
      Ranges.push("left open");
    }
    Memtrace.allocated(JAVA, 29);
    try (Scope scope = Memtrace.scope("later")) {
      say("late pop", Ranges.pop());
      Memtrace.allocated(JAVA, 31);
    }
  }

  private static void downcalls() throws Throwable {
    MethodHandles.lookup().ensureInitialized(Hazards.class);
    long critical = (long) Downcalls.toCriticalFunction("hazards_work").invokeExact(8009L);
    long plain = (long) Downcalls.toLongFunction("hazards_work").invokeExact(9001L);
    say("downcall levels", List.of(critical, plain));
  }

  private static int waitForInput() throws Exception {
    System.out.println("waiting");
    return System.in.read();
  }

  private static void say(String what, Object value) {
    System.out.println(what + " " + value);
  }
}
