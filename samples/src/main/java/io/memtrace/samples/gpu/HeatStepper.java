package io.memtrace.samples.gpu;

import io.memtrace.Memtrace;
import io.memtrace.Scope;
import io.memtrace.cuda.DeviceBuffer;

/**
 * Advances the temperatures of a rod, which stay on the device. A step uploads the temperatures at
 * the two ends and downloads one number. If that shows too large a change, it tries again with half
 * the time, from the state that the device still has.
 */
public final class HeatStepper implements AutoCloseable {
  /**
   * The longest step that is safely stable, in units of the time that heat takes to cross a cell.
   */
  private static final float FULL_STEP = 0.25f;

  private static final float MOST_DEGREES = 1;

  private final HeatKernel kernel = new HeatKernel();
  private final DeviceBuffer ends = DeviceBuffer.allocate(0);
  private final DeviceBuffer change = DeviceBuffer.allocate(0);
  private DeviceBuffer now;
  private DeviceBuffer trial = DeviceBuffer.allocate(0);

  /** Uploads the first temperatures to the current device, which must have a context. */
  public HeatStepper(float[] temperatures) {
    try (Scope upload = Memtrace.scope("upload")) {
      now = DeviceBuffer.allocate((long) Float.BYTES * temperatures.length);
      now.copyFrom(temperatures);
    }
  }

  /**
   * Takes one step. Only the first allocates.
   *
   * @return how many attempts it took
   */
  public int step(float leftEnd, float rightEnd) {
    if (!Float.isFinite(leftEnd + rightEnd)) {
      throw new IllegalArgumentException("no step would be short enough for such temperatures");
    }
    trial.resize(now.size());
    ends.resize(2L * Float.BYTES);
    change.resize(Float.BYTES);

    ends.copyFrom(new float[] {leftEnd, rightEnd});
    int attempts = 1;
    for (float time = FULL_STEP; attempt(time) > MOST_DEGREES; time /= 2) {
      attempts++;
    }
    DeviceBuffer accepted = trial;
    trial = now;
    now = accepted;
    return attempts;
  }

  /** Downloads the temperatures. */
  public float[] temperatures() {
    try (Scope download = Memtrace.scope("download")) {
      float[] temperatures = new float[(int) (now.size() / Float.BYTES)];
      now.copyTo(temperatures);
      return temperatures;
    }
  }

  @Override
  public void close() {
    trial.close();
    now.close();
    ends.close();
    change.close();
    kernel.close();
  }

  private float attempt(float time) {
    try (Scope attempt = Memtrace.scope("attempt")) {
      kernel.launch(now, trial, ends, change, time);
      float[] largest = new float[1];
      change.copyTo(largest);
      return largest[0];
    }
  }
}
