package io.memtrace.samples.stepper;

/** Advances a system of equations in time. */
interface Stepper extends AutoCloseable {
  void step(Oscillators system, double seconds);

  @Override
  void close();
}
