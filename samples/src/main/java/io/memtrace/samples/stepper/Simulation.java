package io.memtrace.samples.stepper;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import java.util.List;

/** Runs 500 steps, with the allocating stepper if the argument is {@code --allocating}. */
public final class Simulation {
  private static final int OSCILLATORS = 10_000;
  private static final int STEPS = 500;
  private static final double SECONDS = 0.01;

  private Simulation() {}

  public static void main(String[] arguments) {
    boolean allocating = List.of(arguments).contains("--allocating");
    try (Scope solve = Memtrace.scope("solve");
        Oscillators system = new Oscillators(OSCILLATORS);
        Stepper stepper = allocating ? new AllocatingStepper() : new ReusingStepper(system)) {
      for (int i = 0; i < STEPS; i++) {
        stepper.step(system, SECONDS);
      }
      System.out.println("The first oscillator is at " + system.position(0));
    }
  }
}
