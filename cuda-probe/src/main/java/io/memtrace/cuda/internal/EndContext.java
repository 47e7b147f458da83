package io.memtrace.cuda.internal;

import io.memtrace.cuda.internal.holdings.Ending;
import io.memtrace.cuda.internal.holdings.Holdings;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;

/** A call that may end a context, and with it every allocation that is not from a pool. */
abstract class EndContext implements Effect {
  private long lastSerial;

  @Override
  public void before() {
    lastSerial = Holdings.lastSerial();
  }

  final void release(Ending ended) {
    Holdings.releaseAll(ended, lastSerial);
  }

  /** {@code cuCtxDestroy}. */
  static final class Destroy extends EndContext {
    private final CUcontext context;

    Destroy(CUcontext context) {
      this.context = context;
    }

    @Override
    public void succeeded() {
      long handle = Handles.of(context);
      Context.forget(handle);
      release(new Ending(handle, Ending.ANY, false));
    }
  }

  /** {@code cuDevicePrimaryCtxReset}. */
  static final class PrimaryReset extends EndContext {
    private final CUdevice device;

    PrimaryReset(CUdevice device) {
      this.device = device;
    }

    @Override
    public void succeeded() {
      release(Ending.primaryOf(Handles.of(device)));
    }
  }

  /**
   * {@code cuDevicePrimaryCtxRelease}. Other libraries retain too, so only the driver can count.
   */
  record PrimaryRelease(CUdevice device) implements Effect {
    @Override
    public void succeeded() {
      long lastSerial = Holdings.lastSerial();
      if (Driver.primaryIs(false, device)) {
        Holdings.releaseAll(Ending.primaryOf(Handles.of(device)), lastSerial);
      }
    }
  }

  /**
   * {@code cudaDeviceReset}, which frees nothing unless a primary context is current on its thread.
   */
  static final class RuntimeReset extends EndContext {
    private boolean anyHeld;
    private long current;

    @Override
    public void before() {
      super.before();
      // With nothing held there may be no driver to ask.
      anyHeld = !Holdings.isEmpty();
      current = anyHeld ? Driver.currentHandle() : 0;
    }

    @Override
    public void succeeded() {
      if (current != 0) {
        release(new Ending(current, Ending.ANY, true));
      } else if (anyHeld) {
        // Where the driver could never be asked, the thread is taken to have had a context.
        release(new Ending(0, Context.runtimeDevice(), true));
      }
    }
  }
}
