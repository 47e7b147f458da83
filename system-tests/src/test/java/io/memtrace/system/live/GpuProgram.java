package io.memtrace.system.live;

import io.memtrace.Memtrace;
import io.memtrace.Observation;
import io.memtrace.Scope;
import io.memtrace.Space;
import io.memtrace.Traffic;
import io.memtrace.cuda.TracedRuntime;
import java.io.IOException;
import jcuda.Pointer;
import jcuda.runtime.JCuda;

/** Uses a part of the library and of JCuda, waits for a line, and then uses the rest. */
final class GpuProgram {
  private GpuProgram() {}

  public static void main(String[] args) throws IOException {
    Pointer wrapped = new Pointer();
    Pointer direct = new Pointer();
    try (Scope scope = Memtrace.scope("early")) {
      TracedRuntime.cudaMalloc(wrapped, 1001);
      JCuda.cudaMalloc(direct, 2002);
    }
    System.out.println("ready");
    System.in.read();
    TracedRuntime.cudaFree(wrapped);
    JCuda.cudaFree(direct);
    JCuda.cudaMalloc(direct, 3003);
    Traffic traffic = new Traffic();
    try (Observation observing = traffic.observe()) {
      Memtrace.wrap((Runnable) () -> Memtrace.allocated(Space.named("own"), 77)).run();
    }
    System.out.println("own " + traffic.allocations(Space.named("own")).liveBytes());
  }
}
