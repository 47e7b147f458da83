package io.memtrace.cuda.internal;

import io.memtrace.Direction;
import io.memtrace.Memtrace;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A copy. Its direction and size are worked out only once CUDA has accepted its arguments. */
record Copy(Supplier<Direction> direction, LongSupplier bytes) implements Effect {
  @Override
  public void succeeded() {
    long size = bytes.getAsLong();
    if (size != 0) {
      Memtrace.copied(direction.get(), size);
    }
  }
}
