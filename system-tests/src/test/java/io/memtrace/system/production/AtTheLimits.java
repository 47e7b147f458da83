package io.memtrace.system.production;

import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.Space;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import jdk.jfr.Recording;
import jdk.jfr.consumer.EventStream;

/** Fills the ledger with long labels and large figures, then records itself doing nothing. */
public final class AtTheLimits {
  static final int SCOPES = 40_000;
  static final long BYTES = 1L << 45;

  private AtTheLimits() {}

  /** Takes the file to write. */
  public static void main(String[] arguments) throws Exception {
    for (int i = 0; i < SCOPES; i++) {
      try (Scope group = Memtrace.scope("group " + i / 1000);
          Scope member = Memtrace.scope("a label of thirty-two bytes " + i % 1000)) {
        for (int space = 0; space < 3; space++) {
          Memtrace.allocated(Space.named("space " + space), BYTES).release();
          Memtrace.allocated(Space.named("space " + space), BYTES);
        }
        for (Direction direction : Direction.values()) {
          Memtrace.copied(direction, BYTES);
        }
      }
    }
    try (Recording recording = new Recording()) {
      recording.start();
      // JFR looks at the chunk's size each time that it flushes.
      try (EventStream stream = EventStream.openRepository()) {
        CountDownLatch flushes = new CountDownLatch(2);
        stream.onFlush(flushes::countDown);
        stream.startAsync();
        flushes.await();
      }
      recording.stop();
      recording.dump(Path.of(arguments[0]));
    }
  }
}
