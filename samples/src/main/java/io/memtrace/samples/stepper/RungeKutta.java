package io.memtrace.samples.stepper;

import io.memtrace.samples.Buffer;
import java.nio.ByteBuffer;

/** The classic fourth-order method, with the three buffers of scratch that it needs. */
final class RungeKutta implements AutoCloseable {
  private static final double[] WEIGHTS = {1 / 6.0, 1 / 3.0, 1 / 3.0, 1 / 6.0};
  private static final double[] NEXT_STAGE = {0.5, 0.5, 1, 0};

  private final int size;
  private final Buffer start;
  private final Buffer trial;
  private final Buffer rate;

  RungeKutta(int stateBytes) {
    size = stateBytes;
    start = new Buffer(size);
    trial = new Buffer(size);
    rate = new Buffer(size);
  }

  void step(Oscillators system, double seconds) {
    ByteBuffer state = system.state().bytes();
    start.copyFrom(system.state(), size);
    for (int stage = 0; stage < WEIGHTS.length; stage++) {
      system.derive(stage == 0 ? start.bytes() : trial.bytes(), rate.bytes());
      for (int at = 0; at < size; at += Double.BYTES) {
        double change = seconds * rate.bytes().getDouble(at);
        state.putDouble(at, state.getDouble(at) + WEIGHTS[stage] * change);
        trial.bytes().putDouble(at, start.bytes().getDouble(at) + NEXT_STAGE[stage] * change);
      }
    }
  }

  @Override
  public void close() {
    start.close();
    trial.close();
    rate.close();
  }
}
