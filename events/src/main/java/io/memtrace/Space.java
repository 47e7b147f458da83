package io.memtrace;

import io.memtrace.internal.bridge.SpaceKey;
import org.jspecify.annotations.Nullable;

/**
 * A kind of memory. Spaces with equal names are one space. Reports never add spaces up, so a pool
 * may be a space of its own that lies inside another.
 */
public final class Space {
  /** Ordinary off-heap memory, named {@code host}. */
  public static final Space HOST = new Space("host");

  /** Page-locked host memory, named {@code pinned}. */
  public static final Space PINNED = new Space("pinned");

  /** Unified memory, named {@code managed}. */
  public static final Space MANAGED = new Space("managed");

  /** Filled on demand. A race makes two equal spaces, which does no harm. */
  private static final @Nullable Space[] DEVICES = new Space[64];

  private final String name;

  /** Made on first use, so that this class's initialiser loads no other, which could fail. */
  private @Nullable SpaceKey key;

  private Space(String name) {
    this.name = name;
  }

  /**
   * Returns the memory of one GPU.
   *
   * @param ordinal the device's number
   * @return the space named {@code device:ordinal}
   */
  public static Space device(int ordinal) {
    boolean kept = ordinal >= 0 && ordinal < DEVICES.length;
    Space space = kept ? DEVICES[ordinal] : null;
    if (space == null) {
      space = new Space("device:".concat(Integer.toString(ordinal)));
      if (kept) {
        DEVICES[ordinal] = space;
      }
    }
    return space;
  }

  /**
   * Returns a space of your own, such as a pool or a workspace.
   *
   * @param name its name, cut at 256 characters
   * @return the space with that name
   */
  public static Space named(String name) {
    return new Space(new SpaceKey(name).name());
  }

  SpaceKey key() {
    SpaceKey known = key;
    if (known == null) {
      known = new SpaceKey(name);
      key = known;
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Space space && name.equals(space.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** Returns the name, as reports show it. */
  @Override
  public String toString() {
    return name;
  }
}
