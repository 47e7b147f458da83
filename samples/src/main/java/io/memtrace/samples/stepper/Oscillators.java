package io.memtrace.samples.stepper;

import io.memtrace.samples.Buffer;
import java.nio.ByteBuffer;

/** Undamped springs of unit mass. The state is a position and a velocity for each, as doubles. */
final class Oscillators implements AutoCloseable {
  private static final int PAIR = 2 * Double.BYTES;

  private final int count;
  private final Buffer state;

  /** Each starts at rest at position 1. */
  Oscillators(int count) {
    this.count = count;
    this.state = new Buffer(count * PAIR);
    for (int i = 0; i < count; i++) {
      state.bytes().putDouble(i * PAIR, 1);
    }
  }

  Buffer state() {
    return state;
  }

  int stateBytes() {
    return count * PAIR;
  }

  double position(int index) {
    return state.bytes().getDouble(index * PAIR);
  }

  /** In radians a second. */
  double frequency(int index) {
    return 1 + (double) index / count;
  }

  /** Writes the rate of change of a state. */
  void derive(ByteBuffer at, ByteBuffer rate) {
    for (int i = 0; i < count; i++) {
      rate.putDouble(i * PAIR, at.getDouble(i * PAIR + Double.BYTES));
      rate.putDouble(
          i * PAIR + Double.BYTES, -frequency(i) * frequency(i) * at.getDouble(i * PAIR));
    }
  }

  @Override
  public void close() {
    state.close();
  }
}
