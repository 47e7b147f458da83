package io.memtrace.samples.stepper;

import io.memtrace.Memtrace;
import io.memtrace.Scope;

/** Allocates its scratch once, so that a step allocates nothing. */
final class ReusingStepper implements Stepper {
  private final RungeKutta scratch;

  ReusingStepper(Oscillators system) {
    try (Scope setUp = Memtrace.scope("set up")) {
      scratch = new RungeKutta(system.stateBytes());
    }
  }

  @Override
  public void step(Oscillators system, double seconds) {
    try (Scope step = Memtrace.scope("step")) {
      scratch.step(system, seconds);
    }
  }

  @Override
  public void close() {
    scratch.close();
  }
}
