package io.memtrace.cuda.internal;

import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A JCuda call that has begun. Its thread must end it once, as returned or as thrown. */
public final class Call {
  private static final boolean ENABLED =
      !"false".equalsIgnoreCase(System.getProperty("memtrace.enabled"));

  private static final Call IGNORED = new Call(null, new boolean[1]);

  /** A JDK type, so that a pooled thread does not keep this class's loader alive. */
  private static final ThreadLocal<boolean[]> INSIDE =
      ThreadLocal.withInitial(() -> new boolean[1]);

  private final @Nullable Effect effect;
  private final boolean[] inside;

  private Call(@Nullable Effect effect, boolean[] inside) {
    this.effect = effect;
    this.inside = inside;
  }

  static Call begin(Effect effect) {
    boolean[] inside = INSIDE.get();
    if (!ENABLED || inside[0]) {
      return IGNORED;
    }
    try {
      effect.before();
    } catch (RuntimeException | LinkageError badArguments) {
      // The call itself will tell the program.
      return IGNORED;
    }
    Call call = new Call(effect, inside);
    inside[0] = true;
    return call;
  }

  /** Makes the call, and ends it either way. */
  public int around(IntSupplier original) {
    int result;
    try {
      result = original.getAsInt();
    } catch (Throwable thrown) {
      threw(thrown);
      throw thrown;
    }
    return returned(result);
  }

  /** Ends a call that returned a status, and passes that on. */
  public int returned(int status) {
    end(status, null);
    return status;
  }

  /** Ends a call that threw. */
  public void threw(Throwable thrown) {
    end(Status.OTHER, thrown);
  }

  private void end(int status, @Nullable Throwable thrown) {
    inside[0] = false;
    if (effect == null) {
      return;
    }
    try {
      if (status == Status.SUCCESS) {
        effect.succeeded();
      } else {
        effect.failed(thrown == null ? status : Status.of(thrown));
      }
    } catch (RuntimeException | LinkageError broken) {
      Lapse.log(broken);
    }
  }
}
