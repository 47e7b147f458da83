package io.memtrace.cuda.internal;

import io.memtrace.cuda.internal.holdings.Holdings;
import io.memtrace.cuda.internal.holdings.Holdings.Holding;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A free. */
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
    holding = Holdings.beginFree(address);
  }

  @Override
  public void succeeded() {
    Holdings.endFree(address, holding, true);
  }

  @Override
  public void failed(int status) {
    Holdings.endFree(address, holding, false);
  }
}
