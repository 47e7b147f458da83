package io.memtrace.system.fleet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** Fills a cache of 8 MiB, dumps its recording twice, and then keeps as many MiB as it is told. */
final class ReplicaProgram {
  private static final List<ByteBuffer> kept = new ArrayList<>();

  private ReplicaProgram() {}

  public static void main(String[] arguments) throws IOException {
    fillCache();
    Recording recording = FlightRecorder.getFlightRecorder().getRecordings().get(0);
    recording.dump(Path.of(arguments[0]));
    recording.dump(Path.of(arguments[0]));
    export(Integer.parseInt(arguments[1]));
  }

  private static void fillCache() {
    kept.add(ByteBuffer.allocateDirect(8 << 20));
  }

  private static void export(int mebibytes) {
    for (int i = 0; i < mebibytes; i++) {
      kept.add(ByteBuffer.allocateDirect(1 << 20));
    }
  }
}
