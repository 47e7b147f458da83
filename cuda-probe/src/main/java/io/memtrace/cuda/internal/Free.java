package io.memtrace.cuda.internal;

import io.memtrace.cuda.internal.Holdings.Holding;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A free. It claims its allocation first, since another thread may get the address straight after.
 */
final class Free implements Effect {
  private final LongSupplier target;
  private long address;
  private @Nullable Holding holding;

  Free(LongSupplier target) {
    this.target = target;
  }

  @Override
  public void before() {
    address = target.getAsLong();
    holding = Holdings.take(address);
  }

  @Override
  public void succeeded() {
    if (holding != null) {
      holding.token().release();
    }
  }

  @Override
  public void failed(int status) {
    if (holding != null) {
      holding.token().releaseFailed();
      Holdings.putBack(address, holding);
    }
  }
}
