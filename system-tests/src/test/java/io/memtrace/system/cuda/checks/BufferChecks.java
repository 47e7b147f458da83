package io.memtrace.system.cuda.checks;

import static io.memtrace.Direction.DEVICE_TO_DEVICE;
import static io.memtrace.Direction.DEVICE_TO_HOST;
import static io.memtrace.Direction.HOST_TO_DEVICE;
import static io.memtrace.cuda.TracedDriver.cuCtxDestroy;
import static io.memtrace.cuda.TracedRuntime.cudaDeviceReset;
import static io.memtrace.system.cuda.checks.Expect.copied;
import static io.memtrace.system.cuda.checks.Expect.equal;
import static io.memtrace.system.cuda.checks.Expect.held;
import static io.memtrace.system.cuda.checks.Expect.ok;
import static io.memtrace.system.cuda.checks.Expect.thrown;
import static io.memtrace.system.cuda.checks.Gpu.FIRST;
import static io.memtrace.system.cuda.checks.Gpu.TOO_MUCH;

import io.memtrace.AllocationTotals;
import io.memtrace.Direction;
import io.memtrace.Observation;
import io.memtrace.Space;
import io.memtrace.Traffic;
import io.memtrace.cuda.DeviceBuffer;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import jcuda.CudaException;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;

/** {@link DeviceBuffer}. */
final class BufferChecks {
  private BufferChecks() {}

  static void aResizeAllocatesBeforeItFreesAndKeepsWhatFits(Gpu gpu) {
    try (DeviceBuffer buffer = DeviceBuffer.allocate(8)) {
      buffer.copyFrom(new int[] {3, 4});
      buffer.resize(16);
      equal(new AllocationTotals(2, 1, 24, 8, 0, 16, 24, true), gpu.traffic().allocations(FIRST));
      equal(new int[] {3, 4}, ints(buffer, 2));
      buffer.resize(16);
      buffer.resize(4);
      equal(new int[] {3}, ints(buffer, 1));
      copied(gpu.traffic(), DEVICE_TO_DEVICE, 2, 12);
    }
    held(gpu.traffic(), FIRST, 3, 3, 0);
  }

  static void aResizeThatRunsOutOfMemoryLeavesTheBufferWhole(Gpu gpu) {
    try (DeviceBuffer buffer = DeviceBuffer.allocate(8)) {
      buffer.copyFrom(new int[] {3, 4});
      equal(
          "cudaErrorMemoryAllocation",
          thrown(CudaException.class, () -> buffer.resize(TOO_MUCH)).getMessage());
      equal(8L, buffer.size());
      equal(new int[] {3, 4}, ints(buffer, 2));
      held(gpu.traffic(), FIRST, 1, 0, 8);
    }
  }

  static void anEmptyBufferAllocatesNothingAndNeedsNoContext(Gpu gpu) {
    try (DeviceBuffer empty = DeviceBuffer.allocate(0)) {
      empty.copyFrom(new byte[0]);
      empty.copyTo(empty);
      equal(new CUdeviceptr(), empty.pointer());
    }
    equal(0, gpu.traffic().spaces().size());
    equal(false, Gpu.isPrimaryActive(0));
  }

  static void aBufferMadeOutsideAnObservationDoesNotJoinOne(Gpu gpu) {
    DeviceBuffer closed;
    DeviceBuffer grown;
    try (Observation outside = Traffic.pause()) {
      closed = DeviceBuffer.allocate(8);
      grown = DeviceBuffer.allocate(8);
    }
    closed.close();
    held(gpu.traffic(), FIRST, 0, 0, 0);
    grown.resize(16);
    equal(new AllocationTotals(1, 0, 16, 0, 0, 16, 16, true), gpu.traffic().allocations(FIRST));
  }

  static void arraysOfEachTypeGoThereAndBack(Gpu gpu) {
    try (DeviceBuffer buffer = DeviceBuffer.allocate(8)) {
      byte[] bytes = new byte[8];
      short[] shorts = new short[4];
      long[] longs = new long[1];
      float[] floats = new float[2];
      double[] doubles = new double[1];
      buffer.copyFrom(new byte[] {1, 0, 2, 0, 3, 0, 4, 0});
      buffer.copyTo(shorts);
      equal(new short[] {1, 2, 3, 4}, shorts);
      buffer.copyFrom(new short[] {5, 6});
      buffer.copyTo(bytes);
      equal(new byte[] {5, 0, 6, 0, 3, 0, 4, 0}, bytes);
      buffer.copyFrom(new double[] {1.5});
      buffer.copyTo(longs);
      equal(Double.doubleToLongBits(1.5), longs[0]);
      buffer.copyFrom(new long[] {Double.doubleToLongBits(2.5)});
      buffer.copyTo(doubles);
      equal(2.5, doubles[0]);
      buffer.copyFrom(new float[] {0.5f, 7});
      buffer.copyTo(floats);
      equal(new float[] {0.5f, 7}, floats);
      copied(gpu.traffic(), HOST_TO_DEVICE, 5, 36);
      copied(gpu.traffic(), DEVICE_TO_HOST, 5, 40);
    }
  }

  static void aHostBufferGivesAndTakesItsRemainingElementsOnly(Gpu gpu) {
    IntBuffer direct = ByteBuffer.allocateDirect(24).order(ByteOrder.nativeOrder()).asIntBuffer();
    for (IntBuffer whole : List.of(IntBuffer.allocate(6), direct)) {
      IntBuffer middle =
          whole.put(0, new int[] {0, 1, 2, 3, 4, 5}).slice(1, 5).position(1).limit(3);
      try (DeviceBuffer buffer = DeviceBuffer.allocate(16)) {
        buffer.copyFrom(new int[] {9, 9, 9, 8});
        buffer.copyFrom(4, middle);
        equal(new int[] {9, 2, 3, 8}, ints(buffer, 4));
        buffer.copyTo(8, middle);
        equal(IntBuffer.wrap(new int[] {0, 1, 3, 8, 4, 5}), whole);
        equal(1, middle.position());
      }
    }
  }

  static void rangesAreCopiedBetweenAndWithinBuffers(Gpu gpu) {
    try (DeviceBuffer from = DeviceBuffer.allocate(8);
        DeviceBuffer to = DeviceBuffer.allocate(16)) {
      from.copyFrom(new int[] {1, 2});
      from.copyTo(to);
      from.copyTo(4, to, 8, 4);
      to.copyTo(0, to, 12, 4);
      equal(new int[] {1, 2, 2, 1}, ints(to, 4));
      thrown(IllegalArgumentException.class, () -> to.copyTo(0, to, 4, 8));
      copied(gpu.traffic(), DEVICE_TO_DEVICE, 3, 16);
    }
  }

  static void offsetsReachBeyondTwoGibibytes(Gpu gpu) {
    try (DeviceBuffer buffer = DeviceBuffer.allocate((1L << 31) + 8)) {
      buffer.copyFrom((1L << 31) + 4, IntBuffer.wrap(new int[] {7}));
      buffer.copyTo((1L << 31) + 4, buffer, 0, 4);
      equal(new int[] {7}, ints(buffer, 1));
      held(gpu.traffic(), FIRST, 1, 0, (1L << 31) + 8);
    }
  }

  static void whatDoesNotFitOrCannotBeReadIsRefusedBeforeAnyCopy(Gpu gpu) {
    thrown(IllegalArgumentException.class, () -> DeviceBuffer.allocate(-1));
    try (DeviceBuffer buffer = DeviceBuffer.allocate(8);
        DeviceBuffer small = DeviceBuffer.allocate(4)) {
      Class<IndexOutOfBoundsException> outside = IndexOutOfBoundsException.class;
      thrown(outside, () -> buffer.copyFrom(new int[3]));
      thrown(outside, () -> buffer.copyTo(new long[2]));
      thrown(outside, () -> buffer.copyFrom(-1, ByteBuffer.allocate(1)));
      thrown(outside, () -> buffer.copyFrom(Long.MAX_VALUE, ByteBuffer.allocate(2)));
      thrown(outside, () -> buffer.copyTo(small));
      thrown(outside, () -> buffer.copyTo(0, small, 0, -1));
      Buffer readOnly = ByteBuffer.allocateDirect(8).asReadOnlyBuffer();
      Buffer bigEndian = ByteBuffer.allocateDirect(8).asIntBuffer();
      thrown(ReadOnlyBufferException.class, () -> buffer.copyTo(0, readOnly));
      thrown(IllegalArgumentException.class, () -> buffer.copyFrom(0, bigEndian));
      thrown(IllegalArgumentException.class, () -> buffer.copyFrom(0, CharBuffer.wrap("ab")));
    }
    for (Direction direction : Direction.values()) {
      copied(gpu.traffic(), direction, 0, 0);
    }
  }

  static void aClosedBufferIsFreedOnceAndCannotBeUsed(Gpu gpu) {
    DeviceBuffer buffer = DeviceBuffer.allocate(8);
    buffer.close();
    buffer.close();
    held(gpu.traffic(), FIRST, 1, 1, 0);
    thrown(IllegalStateException.class, buffer::pointer);
    thrown(IllegalStateException.class, () -> buffer.resize(8));
    thrown(IllegalStateException.class, () -> buffer.copyFrom(new byte[0]));
  }

  static void aBufferWhoseContextEndedDoesNotFreeTheNextOwnersMemory(Gpu gpu) {
    DeviceBuffer stale = DeviceBuffer.allocate(8);
    ok(cudaDeviceReset());
    try (DeviceBuffer next = DeviceBuffer.allocate(8)) {
      next.copyFrom(new int[] {5});
      thrown(IllegalStateException.class, () -> stale.copyFrom(new int[] {6}));
      stale.close();
      equal(new int[] {5}, ints(next, 1));
      held(gpu.traffic(), FIRST, 2, 1, 8);
    }
  }

  static void aBufferStaysInItsContextOnAThreadThatHasNone(Gpu gpu) {
    CUcontext context = Gpu.createContext(Math.min(1, Gpu.count() - 1));
    DeviceBuffer buffer = DeviceBuffer.allocate(8);
    Gpu.onNewThread(
        () -> {
          buffer.resize(16);
          buffer.copyFrom(new int[4]);
          buffer.close();
          equal(new CUcontext(), Gpu.currentContext());
        });
    held(gpu.traffic(), Space.device(Math.min(1, Gpu.count() - 1)), 2, 2, 0);
    equal(false, Gpu.isPrimaryActive(0));
    ok(cuCtxDestroy(context));
  }

  private static int[] ints(DeviceBuffer buffer, int count) {
    int[] values = new int[count];
    buffer.copyTo(values);
    return values;
  }
}
