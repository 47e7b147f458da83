package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.words.Units;
import java.util.OptionalLong;

/** What to do about each kind of finding. {@code AdviceIT} follows the main ones. */
final class Advice {
  static final String HEAP_LEAK =
      "Objects pile up. Take a dump with jcmd PID GC.heap_dump FILE, and see what keeps them.";
  static final String CLASSES =
      "If the program generates classes as it runs, have it reuse them."
          + " -XX:MaxMetaspaceSize turns further growth into an error.";
  static final String LOADERS =
      "Reuse these loaders, or drop every reference to them and to their objects, as from a"
          + " cache or a ThreadLocal. jcmd PID VM.classloader_stats lists them.";
  static final String CODE =
      "The compiler fills this up to a bound, which -XX:ReservedCodeCacheSize sets.";
  static final String THREADS =
      "Share one bounded pool of threads, and call shutdown() on each executor that is done."
          + " A smaller -Xss bounds each stack.";
  static final String JVM_OTHER =
      "Start the JVM with -XX:NativeMemoryTracking=summary, and jcmd PID VM.native_memory then"
          + " splits it up.";
  static final String JVM_CATEGORY =
      "With -XX:NativeMemoryTracking=detail, jcmd PID VM.native_memory detail names the JVM's code.";
  static final String BUFFERS =
      "A direct buffer is freed only when a collection finds it unreachable. Drop the references"
          + " to these, or reuse a few.";
  static final String GARBAGE_BUFFERS =
      "If jcmd PID GC.run frees them, reuse buffers or set -XX:MaxDirectMemorySize, which forces a"
          + " collection at that size. If not, the program keeps them.";
  static final String RAW =
      "Close each Arena, and call freeMemory for each address that Unsafe gave.";
  static final String ANY_DIRECT =
      "Drop or reuse direct buffers, close each Arena, and free what Unsafe allocated.";
  static final String NIO_CACHE =
      "Start the JVM with -Djdk.nio.maxCachedBufferSize=262144, or read and write in smaller"
          + " pieces.";
  static final String NETTY =
      "Call release() on each ByteBuf when it is done with, or pass it on to the next handler.";
  static final String SLOW_PEER =
      "They wait to be written. Call flush(), and stop writing while the channel's isWritable() is false.";
  static final String ARROW =
      "Call close() on each ArrowBuf, vector and allocator when it is done with.";
  static final String POOL_IDLE =
      "A pool keeps what it needed at its busiest. Have fewer buffers in use at once or, for"
          + " Netty's pooled allocator, lower -Dio.netty.allocator.numDirectArenas.";
  static final String NATIVE =
      "Call close() or its like on each object that this code gets from the library. If the"
          + " library has a cache, bound it in the library's own settings.";
  static final String MAPPED =
      "Close the Arena of each mapping, or drop its buffer for the collector to unmap. The kernel"
          + " can take back a file's unchanged pages, so they seldom cause a kill.";
  static final String MALLOC_KEPT =
      "jcmd PID System.trim_native_heap gives it back now, and -XX:TrimNativeHeapInterval=5000"
          + " does so regularly. MALLOC_ARENA_MAX=2 in the environment keeps less with many threads.";
  static final String DEVICE =
      "Free each allocation, or close its DeviceBuffer, when it is done with.";
  static final String TRACKED =
      "Free this memory when it is done with, and report the free to memtrace.";
  static final String START_AGENT =
      "Record with memtrace's agent, which sees native libraries and reads the kernel's map.";
  static final String TURN_ON_NATIVE =
      "The agent did not see all that native libraries allocate, which it can only on Linux. There,"
          + " run it without native=off, and mend what it prints as it starts.";
  static final String TRY_A_TRIM =
      "The recording does not tell what malloc keeps. With glibc, jcmd PID System.trim_native_heap"
          + " gives that back.";
  static final String TURN_ON_NMT =
      "Start the JVM with -XX:NativeMemoryTracking=summary to see whether it is the JVM's own."
          + " pmap -x PID lists the mappings.";

  private Advice() {}

  static String end(String type) {
    return "Call end() on each " + type + ". Closing a stream ends only one that the stream made.";
  }

  static String smallerHeap(OptionalLong most) {
    return "The collector uses the room that it is given"
        + (most.isPresent() ? ", up to " + Units.size(most.getAsLong()) : "")
        + ". A lower -Xmx bounds it.";
  }

  static String heapTooLarge(long most, long beside, long limit, long surviving) {
    long fitting = (limit - beside) / 10 * 9;
    return "The heap may grow to %s, and with the %s beside it that is over the limit of %s. %s"
        .formatted(
            Units.size(most),
            Units.size(beside),
            Units.size(limit),
            fitting > Math.max(16 << 20, surviving / 2 * 3)
                ? "Set -Xmx" + (fitting >> 20) + "m, or raise the limit."
                : "Raise the limit.");
  }
}
