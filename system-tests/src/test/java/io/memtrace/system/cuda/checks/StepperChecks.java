package io.memtrace.system.cuda.checks;

import static io.memtrace.Direction.DEVICE_TO_DEVICE;
import static io.memtrace.Direction.DEVICE_TO_HOST;
import static io.memtrace.Direction.HOST_TO_DEVICE;
import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;

import io.memtrace.samples.gpu.HeatStepper;
import jcuda.runtime.JCuda;

/** The GPU sample. */
final class StepperChecks {
  private StepperChecks() {}

  static void aWarmedStepAllocatesNothing(Gpu gpu) {
    ok(JCuda.cudaSetDevice(0));
    try (HeatStepper stepper = new HeatStepper(new float[1000])) {
      gpu.traffic().resetInterval();
      stepper.step(1, 0);
      equal(3L, gpu.traffic().allocations(FIRST).requests());
      gpu.traffic().resetInterval();
      stepper.step(1, 0);
      stepper.step(100, 0);
      held(gpu.traffic(), FIRST, 0, 0, 4000 + 4000 + 8 + 4);
    }
    held(gpu.traffic(), FIRST, 0, 4, 0);
  }

  static void aRetriedStepUploadsNoMoreThanAnOrdinaryOne(Gpu gpu) {
    ok(JCuda.cudaSetDevice(0));
    try (HeatStepper stepper = new HeatStepper(new float[1000])) {
      gpu.traffic().resetInterval();
      equal(1, stepper.step(0, 0));
      copied(gpu.traffic(), HOST_TO_DEVICE, 1, 8);

      // The first cell would rise by 4 degrees, then by 2, then by the 1 that is allowed.
      gpu.traffic().resetInterval();
      equal(3, stepper.step(16, 0));
      copied(gpu.traffic(), HOST_TO_DEVICE, 1, 8);
      copied(gpu.traffic(), DEVICE_TO_HOST, 3, 12);
    }
  }

  static void heatFlowsInFromBothEnds(Gpu gpu) {
    ok(JCuda.cudaSetDevice(0));
    try (HeatStepper stepper = new HeatStepper(new float[3])) {
      stepper.step(4, 2);
      equal(new float[] {1, 0, 0.5f}, stepper.temperatures());
      stepper.step(4, 2);
      equal(new float[] {1.5f, 0.375f, 0.75f}, stepper.temperatures());
      copied(gpu.traffic(), DEVICE_TO_DEVICE, 0, 0);
    }
  }
}
