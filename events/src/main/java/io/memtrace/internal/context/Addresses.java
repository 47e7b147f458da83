package io.memtrace.internal.context;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tokens of live allocations that were reported by address. */
final class Addresses {
  private final Map<Place, Token> live = new ConcurrentHashMap<>();

  /** Returns the token that a racing thread put there, if any. */
  @Nullable Token put(SpaceKey space, long address, Token token) {
    return live.put(new Place(space.name(), address), token);
  }

  @Nullable Token remove(SpaceKey space, long address) {
    return live.remove(new Place(space.name(), address));
  }

  /** Its methods are written out: the generated ones take some 30 ms to link on first use. */
  private record Place(String space, long address) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Place place && address == place.address && space.equals(place.space);
    }

    /** Addresses are aligned, so their low bits need mixing. */
    @Override
    public int hashCode() {
      return Long.hashCode(address * 0x9E3779B97F4A7C15L) + space.hashCode();
    }
  }
}
