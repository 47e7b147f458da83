/** Reports the GPU memory of a JCuda program. */
@SuppressWarnings("requires-automatic") // JCuda has no descriptor.
module io.memtrace.cuda {
  requires transitive io.memtrace;
  requires static jcuda;
  requires static org.jspecify;

  exports io.memtrace.cuda;

  provides io.memtrace.internal.probe.DeviceProbe with
      io.memtrace.cuda.internal.DriverProbe;
}
