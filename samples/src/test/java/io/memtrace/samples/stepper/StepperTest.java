package io.memtrace.samples.stepper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.memtrace.AllocationTotals;
import io.memtrace.Observation;
import io.memtrace.Space;
import io.memtrace.Traffic;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class StepperTest {
  private static final int OSCILLATORS = 101;
  private static final int STEPS = 200;

  @Test
  void theReusingStepperAllocatesNothingInAStep() {
    assertThat(observeSteps(ReusingStepper::new).requests()).isZero();
  }

  @Test
  void theAllocatingStepperAllocatesThreeStatesInEachStep() {
    long scratch = 3 * OSCILLATORS * 16L;

    assertThat(observeSteps(system -> new AllocatingStepper()))
        .isEqualTo(
            new AllocationTotals(
                3 * STEPS, 3 * STEPS, scratch * STEPS, scratch * STEPS, 0, 0, scratch, true));
  }

  /** Also checks the stepper against the exact solution, so that it cannot pass by idling. */
  private static AllocationTotals observeSteps(Function<Oscillators, Stepper> maker) {
    Traffic traffic = new Traffic();
    try (Oscillators system = new Oscillators(OSCILLATORS);
        Stepper stepper = maker.apply(system)) {
      try (Observation observing = traffic.observe()) {
        for (int i = 0; i < STEPS; i++) {
          stepper.step(system, 0.01);
        }
      }
      assertThat(system.position(50)).isCloseTo(Math.cos(system.frequency(50) * 2), within(1e-8));
    }
    return traffic.allocations(Space.HOST);
  }
}
