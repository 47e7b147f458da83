package io.memtrace.cuda.internal.holdings;

import io.memtrace.Allocation;
import io.memtrace.Memtrace;
import io.memtrace.Space;
import io.memtrace.internal.guard.AddressTable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The live allocations of all APIs. CUDA and HIP give all devices and the host one range of
 * addresses, so the address alone finds one.
 */
public final class Holdings {
  /**
   * One allocation.
   *
   * @param owner what it dies with; null for memory from a pool
   * @param serial its place in the order of allocation
   * @param event the number of the native hook's event that told of it, or else 0
   */
  public record Holding(Allocation token, @Nullable Owner owner, long serial, long event) {}

  private static final AddressTable<Holding> LIVE = new AddressTable<>();
  private static final AtomicLong SERIALS = new AtomicLong();

  private Holdings() {}

  public static void add(Space space, long address, long bytes, @Nullable Owner owner) {
    add(space, address, bytes, owner, 0);
  }

  public static void add(Space space, long address, long bytes, @Nullable Owner owner, long event) {
    // If the address is still here, an untraced call freed it.
    endFree(address, beginFree(address), true);
    Allocation token = Memtrace.allocated(space, bytes);
    if (address != 0) {
      LIVE.put(address, new Holding(token, owner, SERIALS.incrementAndGet(), event));
    }
  }

  /** Claims an allocation before its free, since another thread may get the address right after. */
  public static @Nullable Holding beginFree(long address) {
    return LIVE.remove(address);
  }

  /** For a native hook's event, which may have waited while the address was handed out again. */
  public static @Nullable Holding beginFree(long address, long event) {
    Holding holding = LIVE.get(address);
    return holding == null || holding.event() > event ? null : beginFree(address);
  }

  public static void endFree(long address, @Nullable Holding claimed, boolean succeeded) {
    if (claimed == null) {
      return;
    }
    if (!succeeded) {
      claimed.token().releaseFailed();
    }
    if (succeeded || LIVE.get(address) != null) {
      claimed.token().release();
    } else {
      LIVE.put(address, claimed);
    }
  }

  public static boolean isEmpty() {
    return LIVE.entries().isEmpty();
  }

  public static long lastSerial() {
    return SERIALS.get();
  }

  /** Spares what came after {@code lastSerial}: that is in a new context with the same handle. */
  public static void releaseAll(Ending ending, long lastSerial) {
    List<AddressTable.Entry<Holding>> entries = LIVE.entries();
    for (int i = 0; i < entries.size(); i++) {
      AddressTable.Entry<Holding> entry = entries.get(i);
      Owner owner = entry.value.owner();
      if (owner != null
          && entry.value.serial() <= lastSerial
          && ending.includes(owner)
          && LIVE.remove(entry)) {
        entry.value.token().release();
      }
    }
  }
}
