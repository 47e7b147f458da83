package io.memtrace.system.cuda.checks;

import io.memtrace.AllocationTotals;
import io.memtrace.CopyTotals;
import io.memtrace.Direction;
import io.memtrace.Space;
import io.memtrace.Traffic;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import jcuda.CudaException;

/** Assertions for checks, which also run on hosts that have no test framework. */
final class Expect {
  private Expect() {}

  static void equal(Object expected, Object actual) {
    if (!Objects.deepEquals(expected, actual)) {
      throw new AssertionError(
          "expected and found: " + Arrays.deepToString(new Object[] {expected, actual}));
    }
  }

  static void that(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError("expected " + what);
    }
  }

  static void ok(int status) {
    equal(0, status);
  }

  /** How a call ended, in a form that can be compared. */
  static String outcome(IntSupplier call) {
    try {
      return "returned " + call.getAsInt();
    } catch (RuntimeException thrown) {
      return "threw " + thrown;
    }
  }

  /** Expects an error, in the form that JCuda's exception setting calls for. */
  static void error(Gpu gpu, int status, String name, IntSupplier call) {
    equal(
        gpu.exceptions() ? "threw " + new CudaException(name) : "returned " + status,
        outcome(call));
  }

  static <T extends Throwable> T thrown(Class<T> type, Runnable action) {
    try {
      action.run();
    } catch (RuntimeException thrown) {
      if (type.isInstance(thrown)) {
        return type.cast(thrown);
      }
      throw thrown;
    }
    throw new AssertionError("expected " + type.getSimpleName());
  }

  static void held(Traffic traffic, Space space, long requests, long frees, long live) {
    AllocationTotals totals = traffic.allocations(space);
    equal(
        List.of(space, requests, frees, live),
        List.of(space, totals.requests(), totals.frees(), totals.liveBytes()));
  }

  static void copied(Traffic traffic, Direction direction, long calls, long bytes) {
    equal(
        List.of(direction, new CopyTotals(calls, bytes)),
        List.of(direction, traffic.copies(direction)));
  }
}
