package io.memtrace.cuda.internal;

import java.util.function.Predicate;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;

/** A call that may end a context, and with it every allocation that is not from a pool. */
abstract class EndContext implements Effect {
  private long lastSerial;

  @Override
  public void before() {
    lastSerial = Holdings.lastSerial();
  }

  final void release(Predicate<Context> ended) {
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
      release(owner -> owner.handle() == handle);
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
      long ordinal = Handles.of(device);
      release(owner -> owner.isPrimaryOf(ordinal));
    }
  }

  /**
   * {@code cuDevicePrimaryCtxRelease}. Other libraries retain too, so only the driver can count.
   */
  record PrimaryRelease(CUdevice device) implements Effect {
    @Override
    public void succeeded() {
      long lastSerial = Holdings.lastSerial();
      long ordinal = Handles.of(device);
      if (Driver.primaryIs(false, device)) {
        Holdings.releaseAll(owner -> owner.isPrimaryOf(ordinal), lastSerial);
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
        release(owner -> owner.primary() && owner.handle() == current);
      } else if (anyHeld) {
        // Where the driver could never be asked, the thread is taken to have had a context.
        int device = Context.runtimeDevice();
        release(owner -> owner.handle() == 0 && owner.isPrimaryOf(device));
      }
    }
  }
}
