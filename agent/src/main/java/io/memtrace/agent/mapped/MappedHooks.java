package io.memtrace.agent.mapped;

import io.memtrace.agent.hook.HookThreadState;
import io.memtrace.internal.bridge.SpaceKey;
import io.memtrace.internal.bridge.Tracker;
import io.memtrace.internal.context.Token;
import io.memtrace.internal.guard.AddressTable;
import org.jspecify.annotations.Nullable;

/** Reports a file's mapping from its start until it is unmapped, by whichever means. */
public final class MappedHooks {
  /** A mapping of so many bytes, which its address is the key to. */
  record Mapping(Token token, long bytes) {}

  static final AddressTable<Mapping> LIVE = new AddressTable<>();

  private static volatile @Nullable SpaceKey space;

  private MappedHooks() {}

  /** With null, no further mapping is reported. */
  static void reportIn(@Nullable SpaceKey key) {
    space = key;
  }

  public static void mapped(long address, long bytes) {
    SpaceKey key = space;
    if (key != null && HookThreadState.current().worksForProgram()) {
      // An address that is still listed was unmapped by native code.
      unmapping(address);
      Token token = Tracker.allocated(key, bytes);
      if (token != null) {
        LIVE.put(address, new Mapping(token, bytes));
      }
    }
  }

  /** The JDK says this only when addresses, or the kernel's number of mappings, have run out. */
  public static void notMapped(Throwable thrown, long bytes) {
    SpaceKey key = space;
    if (key != null
        && "Map failed".equals(thrown.getMessage())
        && HookThreadState.current().worksForProgram()) {
      Tracker.allocationFailed(key, bytes);
    }
  }

  /** Called before the real unmap, since another thread may get the address straight after. */
  public static void unmapping(long address) {
    Mapping mapping = LIVE.remove(address);
    if (mapping != null) {
      HookThreadState.release(mapping.token);
    }
  }
}
