package io.memtrace.cuda.internal;

import io.memtrace.Memtrace;
import io.memtrace.cuda.internal.holdings.Holdings;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.guard.Losses;
import io.memtrace.internal.guard.Preload;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One JCuda call and its accounting. A wrapper gives it the original and has it {@link #make} that.
 * The agent calls {@link #begin}, and then {@link #returned} or {@link #threw}.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // See Losses.
public final class Call {
  private static boolean loaded;

  private final Effect effect;
  private @Nullable IntSupplier original;
  private boolean begun;

  Call(Effect effect) {
    this.effect = effect;
  }

  /** Keeps the original call. Nothing has happened yet, so the caller can still do without. */
  public Call of(IntSupplier call) {
    original = call;
    return this;
  }

  /** Makes the original call. It returns and throws what that does, whatever else fails. */
  public int make() {
    try {
      begin();
    } catch (Throwable uncounted) {
      Losses.count++;
    }
    int status;
    try {
      status = Objects.requireNonNull(original).getAsInt();
    } catch (Throwable thrown) {
      try {
        threw(thrown);
      } catch (Throwable uncounted) {
        Losses.count++;
      }
      throw thrown;
    }
    try {
      returned(status);
    } catch (Throwable uncounted) {
      Losses.count++;
    }
    return status;
  }

  /** Runs before CUDA sees the call. */
  public Call begin() {
    if (Tracker.isEnabled()) {
      load();
      try {
        effect.before();
        begun = true;
      } catch (RuntimeException | LinkageError badArguments) {
        // The call itself will tell the program.
      }
    }
    return this;
  }

  /** Ends a call that returned a status. */
  public void returned(int status) {
    if (begun && status == Status.SUCCESS) {
      effect.succeeded();
    } else if (begun) {
      effect.failed(status);
    }
  }

  /** Ends a call that threw. */
  public void threw(Throwable thrown) {
    if (begun) {
      effect.failed(Status.of(thrown));
    }
  }

  private static void load() {
    if (!loaded) {
      Preload.requireRoom();
      Preload.classes(Call.class, Call.class.getPackageName(), "Context");
      Preload.classes(Call.class, Holdings.class.getPackageName(), "Holdings");
      Preload.classes(Call.class, Memtrace.class.getPackageName(), "Direction Memtrace Space");
      loaded = true;
    }
  }
}
