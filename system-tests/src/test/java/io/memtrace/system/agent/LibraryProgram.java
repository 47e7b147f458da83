package io.memtrace.system.agent;

import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.Traffic;
import io.memtrace.system.support.RawMemory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Uses the library around a direct buffer and some raw memory, and prints what its Traffic saw. */
public final class LibraryProgram {
  private static final List<Object> kept = new ArrayList<>();

  private LibraryProgram() {}

  public static void main(String[] args) throws InterruptedException {
    RawMemory.free(RawMemory.allocate(8));
    Traffic traffic = new Traffic();
    try (Scope outer = Memtrace.scope("outer");
        Observation observing = traffic.observe()) {
      Thread worker = new Thread(Memtrace.wrap((Runnable) LibraryProgram::fill));
      worker.start();
      worker.join();
    }
    TreeMap<String, Long> live = new TreeMap<>();
    traffic
        .spaces()
        .forEach(space -> live.put(space.toString(), traffic.allocations(space).liveBytes()));
    System.out.println(live);
  }

  static void fill() {
    try (Scope inner = Memtrace.scope("inner")) {
      kept.add(ByteBuffer.allocateDirect(1001));
      RawMemory.allocate(20_000);
      Memtrace.allocated(Space.named("pool"), 77);
    }
  }
}
