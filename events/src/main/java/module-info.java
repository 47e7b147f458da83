/** Reports scopes, allocations, frees and copies. Start at {@link io.memtrace.Memtrace}. */
module io.memtrace {
  requires static jdk.jfr;
  requires static jdk.management;
  requires static org.jspecify;

  exports io.memtrace;
  exports io.memtrace.internal.bridge to
      io.memtrace.cuda;
  exports io.memtrace.internal.guard to
      io.memtrace.cuda;
  exports io.memtrace.internal.probe to
      io.memtrace.cuda;
  exports io.memtrace.internal.snapshot to
      io.memtrace.micrometer;

  uses io.memtrace.internal.probe.DeviceProbe;
  uses io.memtrace.internal.probe.HostProbe;
}
