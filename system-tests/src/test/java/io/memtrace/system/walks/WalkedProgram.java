package io.memtrace.system.walks;

import static io.memtrace.system.walks.Witness.in;
import static io.memtrace.system.walks.Witness.saw;

import io.memtrace.system.natives.Calls;
import io.memtrace.system.natives.Downcalls;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.jfr.Recording;

/**
 * Allocates from many kinds of stack, each in a scope of its own. Its argument names the last step.
 */
final class WalkedProgram {
  static final int MIB = 1 << 20;
  static final int MANY_STACKS = 40_000;
  static final long LEAKED = 8000 * 65_536L;

  private static final List<Object> KEPT = new CopyOnWriteArrayList<>();

  private WalkedProgram() {}

  public static void main(String[] args) throws Throwable {
    calls();
    threads();
    buffers();
    if (Runtime.version().feature() >= 21) {
      virtualThreads();
    }
    if (Runtime.version().feature() >= 22) {
      downcalls();
    }
    ChangingCode.deoptimize();
    ChangingCode.redefine();
    ChangingCode.loadClasses();
    ChangingCode.unload("named", true);
    ChangingCode.unload("unloaded", false);
    in(
        args[0],
        args[0].equals("many") ? WalkedProgram::manyStacks : () -> below(100, WalkedProgram::busy));
    try (Recording recording = new Recording()) {
      recording.start();
      recording.stop();
      recording.dump(Path.of(args[1]));
    }
  }

  static Object keep(Object held) {
    KEPT.add(held);
    return held;
  }

  /** It names all the stacks so far. */
  static void writeCheckpoint() {
    try (Recording recording = new Recording()) {
      recording.start();
    }
  }

  private static void calls() {
    in("malloc", () -> saw("malloc", Calls.malloc(1009)));
    in("freed", () -> Calls.free(Calls.malloc(2003)));
    in("mmap", () -> saw("mmap", unmapMiddle(Calls.mmap(8 * MIB))));
    String file = System.getProperty("calls");
    in("file", () -> saw("file", unmapMiddle(Calls.mmapFile(file, 4 * MIB))));
    in("deep", () -> below(240, () -> saw("deep", Calls.malloc(3001))));
    in("deeper", () -> below(300, () -> saw("deeper", Calls.malloc(3001))));
    in("deepest", () -> below(900, () -> saw("deepest", Calls.malloc(3001))));
    in("signal", () -> Calls.mmapInSignalHandler(MIB));
  }

  private static long unmapMiddle(long start) {
    Calls.munmap(start + MIB, MIB);
    return start;
  }

  private static void threads() throws InterruptedException {
    run(new Thread(() -> in("thread", () -> saw("thread", Calls.malloc(4001)))));
    run(
        new Thread() {
          @Override
          public void run() {
            in("subclass", () -> saw("subclass", Calls.malloc(4001)));
          }
        });
    run(new Thread(() -> in("cramped", WalkedProgram::withLessAndLessStack)));
    Calls.mallocOnOwnThread(5_000_011);
    Calls.runOnAttachedThread(
        () -> in("attached", () -> saw("attached", Calls.malloc(4001))), 5_000_011);
  }

  private static void withLessAndLessStack() {
    for (int left = 100; left >= 4; left--) {
      Calls.mallocNearEndOfStack(1, left << 10);
    }
  }

  /** The second round meets stacks that are known by then. */
  private static void buffers() {
    for (int round = 0; round < 2; round++) {
      in("buffer", () -> saw("buffer", keep(ByteBuffer.allocateDirect(1000))));
      in("buffer", () -> saw("buffer", keep(ByteBuffer.allocateDirect(1000))));
      writeCheckpoint();
    }
  }

  private static void virtualThreads() throws Exception {
    runVirtual(() -> in("virtual", () -> saw("virtual", Calls.malloc(5003))));
    runVirtual(
        () -> in("frozen", () -> below(100, () -> saw("frozen", Calls.malloc(sleep(5003))))));
    Witness.Step buffer = () -> saw("frozen-buffer", keep(ByteBuffer.allocateDirect(sleep(1000))));
    for (int round = 0; round < 2; round++) {
      runVirtual(() -> in("frozen-buffer", () -> below(100, buffer)));
      runVirtual(() -> in("frozen-buffer", () -> below(100, buffer)));
      writeCheckpoint();
    }
  }

  /** A virtual thread gets only its innermost frames back from the heap. */
  private static int sleep(int result) throws InterruptedException {
    Thread.sleep(1);
    return result;
  }

  private static void downcalls() throws Throwable {
    MethodHandle ordinary = Downcalls.toLongFunction("malloc");
    MethodHandle critical = Downcalls.toCriticalFunction("malloc");
    in("ffm", () -> saw("ffm", (long) ordinary.invokeExact(10_007L)));
    for (int turn = 0; turn < 2000; turn++) {
      in("critical", () -> Calls.free((long) critical.invokeExact(11L)));
    }
  }

  private static void manyStacks() {
    for (int number = 0; number < MANY_STACKS; number++) {
      branch(number, 16);
    }
  }

  private static long branch(int number, int bits) {
    if (bits == 0) {
      return Calls.malloc(10);
    } else if (number % 2 == 0) {
      return branch(number / 2, bits - 1);
    }
    return branch(number / 2, bits - 1) + 1;
  }

  /** Far more walks than the burst allows, and then a leak among them. */
  private static void busy() {
    for (int turn = 0; turn < 2_000_000; turn++) {
      Calls.free(Calls.malloc(1000));
      if (turn >= 1_200_000 && turn % 100 == 0) {
        Calls.malloc(65_536);
      }
    }
  }

  private static void below(int frames, Witness.Step step) throws Throwable {
    if (frames == 0) {
      step.run();
    } else {
      below(frames - 1, step);
    }
  }

  private static void run(Thread thread) throws InterruptedException {
    thread.start();
    thread.join();
  }

  private static void runVirtual(Runnable task) throws Exception {
    ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task))
        .join();
  }
}
