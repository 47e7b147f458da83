package io.memtrace.system.cuda.checks;

import static io.memtrace.system.cuda.checks.Expect.ok;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.Traffic;
import java.util.concurrent.CompletableFuture;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/**
 * What a check runs on.
 *
 * @param traffic observes the check
 * @param exceptions JCuda's exception setting
 */
record Gpu(Traffic traffic, boolean exceptions) {
  static final Space FIRST = Space.device(0);

  /** More than any device has. */
  static final long TOO_MUCH = 1L << 45;

  /** Thrown by a check that this host cannot run. */
  static final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unavailable(String need) {
      super("needs " + need);
    }
  }

  static int count() {
    int[] count = new int[1];
    ok(JCudaDriver.cuDeviceGetCount(count));
    return count[0];
  }

  static Space requireSecond() {
    if (count() < 2) {
      throw new Unavailable("two devices");
    }
    return Space.device(1);
  }

  static void requireSimulator() {
    if (!isSimulated()) {
      throw new Unavailable("the simulated driver");
    }
  }

  static boolean isSimulated() {
    return name().equals("simulated");
  }

  static String name() {
    byte[] name = new byte[256];
    ok(JCudaDriver.cuDeviceGetName(name, name.length, device(0)));
    String padded = new String(name, US_ASCII);
    return padded.substring(0, padded.indexOf(0));
  }

  static CUdevice device(int ordinal) {
    CUdevice device = new CUdevice();
    ok(JCudaDriver.cuDeviceGet(device, ordinal));
    return device;
  }

  /** Creates a context and makes it current. */
  static CUcontext createContext(int ordinal) {
    CUcontext context = new CUcontext();
    ok(JCudaDriver.cuCtxCreate(context, 0, device(ordinal)));
    return context;
  }

  /** Retains a primary context and makes it current. */
  static void retainPrimary(int ordinal) {
    CUcontext context = new CUcontext();
    ok(JCudaDriver.cuDevicePrimaryCtxRetain(context, device(ordinal)));
    ok(JCudaDriver.cuCtxSetCurrent(context));
  }

  static CUcontext currentContext() {
    CUcontext context = new CUcontext();
    ok(JCudaDriver.cuCtxGetCurrent(context));
    return context;
  }

  static CUstream createStream() {
    CUstream stream = new CUstream();
    ok(JCudaDriver.cuStreamCreate(stream, 0));
    return stream;
  }

  static boolean isPrimaryActive(int ordinal) {
    int[] active = new int[1];
    ok(JCudaDriver.cuDevicePrimaryCtxGetState(device(ordinal), new int[1], active));
    return active[0] != 0;
  }

  static void setExceptions(boolean enabled) {
    JCuda.setExceptionsEnabled(enabled);
    JCudaDriver.setExceptionsEnabled(enabled);
  }

  /** Runs something on a thread that has no context, and waits for it. */
  static void onNewThread(Runnable action) {
    CompletableFuture.runAsync(Memtrace.wrap(action), task -> new Thread(task).start()).join();
  }
}
