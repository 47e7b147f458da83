package io.memtrace.cuda.internal;

import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.cuda.internal.holdings.Holdings;
import io.memtrace.cuda.internal.holdings.Owner;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import jcuda.Pointer;
import org.jspecify.annotations.Nullable;

/** An allocation that belongs to the current context. */
final class Allocate implements Effect {
  /** Null for the current device's. */
  private final @Nullable Space space;

  private final Supplier<Pointer> pointer;
  private final LongSupplier asked;
  private final LongSupplier granted;

  private Allocate(
      @Nullable Space space, Supplier<Pointer> pointer, LongSupplier asked, LongSupplier granted) {
    this.space = space;
    this.pointer = pointer;
    this.asked = asked;
    this.granted = granted;
  }

  static Allocate device(Pointer pointer, long size) {
    return new Allocate(null, () -> pointer, () -> size, () -> size);
  }

  /** Device memory whose rows CUDA pads, so that its size is known only afterwards. */
  static Allocate pitched(Supplier<Pointer> pointer, LongSupplier asked, LongSupplier granted) {
    return new Allocate(null, pointer, asked, granted);
  }

  static Allocate in(Space space, Pointer pointer, long size) {
    return new Allocate(space, () -> pointer, () -> size, () -> size);
  }

  @Override
  public void succeeded() {
    Owner context = Context.current();
    Holdings.add(
        space != null ? space : Space.device(context.device()),
        Handles.address(pointer.get()),
        granted.getAsLong(),
        context);
  }

  @Override
  public void failed(int status) {
    if (status == Status.OUT_OF_MEMORY) {
      Memtrace.allocationFailed(
          space != null ? space : Space.device(Context.current().device()),
          Sizes.product(asked.getAsLong()));
    } else if (status == Status.ILLEGAL_ARGUMENT
        && space != null
        && asked.getAsLong() > Integer.MAX_VALUE) {
      // CUDA gave the memory and the pointer has it. Only wrapping it in a ByteBuffer failed.
      succeeded();
    }
  }
}
