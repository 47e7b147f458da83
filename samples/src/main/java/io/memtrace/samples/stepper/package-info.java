/** A Runge-Kutta stepper in two versions: one allocates on each step, and one does not. */
@NullMarked
package io.memtrace.samples.stepper;

import org.jspecify.annotations.NullMarked;
