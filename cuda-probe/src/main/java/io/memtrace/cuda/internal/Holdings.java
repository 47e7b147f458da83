package io.memtrace.cuda.internal;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.internal.guard.AddressTable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The live allocations of both APIs. CUDA gives all devices and the host one range of addresses, so
 * the address alone finds one.
 */
final class Holdings {
  /**
   * One allocation.
   *
   * @param context what it dies with; null for memory from a pool
   * @param serial its place in the order of allocation
   */
  record Holding(Allocation token, @Nullable Context context, long serial) {}

  private static final AddressTable<Holding> LIVE = new AddressTable<>();
  private static final AtomicLong SERIALS = new AtomicLong();

  private Holdings() {}

  static void add(Space space, long address, long bytes, @Nullable Context context) {
    // If the address is still here, an untraced call freed it.
    Holding earlier = take(address);
    if (earlier != null) {
      earlier.token().release();
    }
    Allocation token = Memtrace.allocated(space, bytes);
    if (address != 0) {
      LIVE.put(address, new Holding(token, context, SERIALS.incrementAndGet()));
    }
  }

  static @Nullable Holding take(long address) {
    return LIVE.remove(address);
  }

  static void putBack(long address, Holding holding) {
    if (LIVE.get(address) == null) {
      LIVE.put(address, holding);
    } else {
      holding.token().release();
    }
  }

  static boolean isEmpty() {
    return LIVE.entries().isEmpty();
  }

  static long lastSerial() {
    return SERIALS.get();
  }

  /** Spares what came after {@code lastSerial}: that is in a new context with the same handle. */
  static void releaseAll(Predicate<Context> ended, long lastSerial) {
    for (AddressTable.Entry<Holding> entry : LIVE.entries()) {
      Context context = entry.value.context();
      if (context != null
          && entry.value.serial() <= lastSerial
          && ended.test(context)
          && LIVE.remove(entry)) {
        entry.value.token().release();
      }
    }
  }
}
