package io.memtrace.samples.stepper;

import io.memtrace.Memtrace;
import io.memtrace.Scope;

/** Allocates its scratch on each step: the fault that a test with {@code Traffic} catches. */
final class AllocatingStepper implements Stepper {
  @Override
  public void step(Oscillators system, double seconds) {
    try (Scope step = Memtrace.scope("step");
        RungeKutta scratch = new RungeKutta(system.stateBytes())) {
      scratch.step(system, seconds);
    }
  }

  @Override
  public void close() {}
}
