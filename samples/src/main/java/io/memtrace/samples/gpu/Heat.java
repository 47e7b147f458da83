package io.memtrace.samples.gpu;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import java.util.Locale;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaError;
import org.jspecify.annotations.Nullable;

/** Warms one end of a cold rod, first gently and then suddenly, so that some steps are retried. */
public final class Heat {
  private static final int CELLS = 1 << 20;
  private static final int STEPS = 100;

  private Heat() {}

  /** Runs on the first GPU, or says why it cannot. */
  public static void main(String[] arguments) {
    String obstacle = openDevice();
    if (obstacle != null) {
      System.out.println("This sample needs an NVIDIA GPU, and found none: " + obstacle + ".");
      return;
    }
    try (Scope solve = Memtrace.scope("solve");
        HeatStepper stepper = new HeatStepper(new float[CELLS])) {
      try (Scope warmUp = Memtrace.scope("warm-up")) {
        stepper.step(1, 0);
      }
      int retried = 0;
      for (int i = 0; i < STEPS; i++) {
        try (Scope step = Memtrace.scope("step")) {
          retried += stepper.step(i < STEPS / 2 ? 1 : 20, 0) > 1 ? 1 : 0;
        }
      }
      System.out.printf(
          Locale.ROOT,
          "%d steps, %d of them retried; the first cell is at %.1f degrees.%n",
          STEPS,
          retried,
          stepper.temperatures()[0]);
    }
  }

  private static @Nullable String openDevice() {
    try {
      int status = JCuda.cudaSetDevice(0);
      return status == cudaError.cudaSuccess ? null : cudaError.stringFor(status);
    } catch (NoClassDefFoundError noJcuda) {
      return "JCuda is not on the class path";
    } catch (UnsatisfiedLinkError noLibrary) {
      return "JCuda's native library for this system did not load";
    }
  }
}
