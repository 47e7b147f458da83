package io.memtrace.agent.cuda;

import io.memtrace.Direction;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.agent.hook.LateStart;
import io.memtrace.agent.hook.Notices;
import io.memtrace.cuda.internal.holdings.Ending;
import io.memtrace.cuda.internal.holdings.Holdings;
import io.memtrace.cuda.internal.holdings.Holdings.Holding;
import io.memtrace.cuda.internal.holdings.Owner;
import io.memtrace.internal.guard.Preload;
import org.jspecify.annotations.Nullable;

/** Accounts for the CUDA and HIP calls of native libraries. {@code reports.h} packs the values. */
public final class NativeCalls {
  private static final int ALLOCATED = 16;
  private static final int FAILED = 17;
  private static final int COPIED = 18;
  private static final int FREE_BEGINS = 19;
  private static final int FREE_ENDED = 20;
  private static final int END_BEGINS = 21;
  private static final int CONTEXT_ENDED = 22;

  private static final int MANAGED = 1;
  private static final int PINNED = 2;
  private static final Direction[] DIRECTIONS = Direction.values();

  /** What a thread keeps from the start of a call for its end. */
  private static final class Begun {
    @Nullable Holding claimed;
    long lastSerial;
  }

  private static final ThreadLocal<Begun> BEGUN = new ThreadLocal<>();

  private NativeCalls() {}

  /** Called once the C library is loaded, and before it patches anything. */
  public static void prepare() {
    Class<?> self = NativeCalls.class;
    Preload.classes(self, self.getPackageName(), "NativeCalls$Begun");
    Preload.classes(
        self, Holdings.class.getPackageName(), "Ending Holdings Holdings$Holding Owner");
    Preload.classes(self, Memtrace.class.getPackageName(), "Allocation Memtrace Space");
    Preload.own("probe", "DeviceProbe$Usage");
    if (!NativeGpu.turnOn()) {
      Notices.once("ignored cuda=native, since the process has no thread-specific key left");
    }
  }

  /**
   * Takes one event of {@code delivery.h}, on the thread that made the call.
   *
   * @param order rises from each event to the next, whichever threads they come from
   */
  public static void receive(
      int kind, long order, long subject, long amount, long handle, long whereabouts) {
    if (LateStart.isUnderWay()) {
      return;
    }
    int device = (int) whereabouts;
    boolean primary = (byte) (whereabouts >> 32) != 0;
    switch (kind) {
      case ALLOCATED ->
          Holdings.add(
              space(whereabouts), subject, amount, new Owner(handle, device, primary), order);
      case FAILED -> Memtrace.allocationFailed(space(whereabouts), amount);
      case COPIED -> Memtrace.copied(DIRECTIONS[(int) subject], amount);
      case FREE_BEGINS -> begun().claimed = Holdings.beginFree(subject, order);
      case FREE_ENDED -> {
        Begun begun = begun();
        Holding claimed = begun.claimed;
        begun.claimed = null;
        Holdings.endFree(subject, claimed, amount != 0);
      }
      case END_BEGINS -> begun().lastSerial = Holdings.lastSerial();
      case CONTEXT_ENDED ->
          Holdings.releaseAll(new Ending(handle, device, primary), begun().lastSerial);
      default -> throw new IllegalArgumentException("the C library sent an unknown event");
    }
  }

  private static Space space(long whereabouts) {
    return switch ((byte) (whereabouts >> 40)) {
      case MANAGED -> Space.MANAGED;
      case PINNED -> Space.PINNED;
      default -> Space.device((int) whereabouts);
    };
  }

  private static Begun begun() {
    Begun begun = BEGUN.get();
    if (begun == null) {
      begun = new Begun();
      BEGUN.set(begun);
    }
    return begun;
  }
}
