package io.memtrace.junit.examples;

import static io.memtrace.junit.examples.Slabs.SLABS;

import io.memtrace.Holder;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.junit.NoLeaks;
import java.util.zip.Inflater;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@NoLeaks
public class AfterBusyStart {
  /** Allocates until the agent samples both spaces, if there is an agent. */
  @BeforeAll
  static void exhaustTheAllowance() {
    Memtrace.allocated(SLABS, 1);
    if (Memtrace.snapshot().coveredSpaces().isEmpty()) {
      return;
    }
    Inflater witness = new Inflater();
    while (!isSampled(SLABS) || !isSampled(Space.named("native:malloc"))) {
      for (int i = 0; i < 2000; i++) {
        Memtrace.allocated(SLABS, 1).release();
        new Inflater().end();
      }
    }
    witness.end();
  }

  @Test
  void oneByte() {
    Memtrace.allocated(SLABS, 1);
  }

  @Test
  void inflater() {
    new Inflater().reset();
  }

  private static boolean isSampled(Space space) {
    return Memtrace.snapshot().holders(space).stream().anyMatch(Holder::isEstimated);
  }
}
