package io.memtrace.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is known about an address. Any thread may use it, also from inside a report. Only
 * {@link #put} and {@link #entries} need the heap, and an error leaves the table as it was. A large
 * table takes 15 to 23 bytes for each address.
 *
 * <p>Where several spaces have addresses of their own, the space's name is part of the key.
 */
public final class AddressTable<T> {
  private static final int SHARD_BITS = 6;

  /** Addresses are aligned, so their low bits need mixing. */
  private static final long MIX = 0x9E3779B97F4A7C15L;

  /** An address and its value. */
  public static final class Entry<T> {
    public final long address;
    public final T value;
    private final @Nullable String space;

    private Entry(@Nullable String space, long address, T value) {
      this.space = space;
      this.address = address;
      this.value = value;
    }
  }

  private final List<Shard<T>> shards = new ArrayList<>();

  public AddressTable() {
    for (int i = 0; i < 1 << SHARD_BITS; i++) {
      shards.add(new Shard<>());
    }
  }

  /** Returns the value that it replaces, if any. */
  public @Nullable T put(long address, T value) {
    return shardOf(address).put(null, address, value);
  }

  public @Nullable T put(String space, long address, T value) {
    return shardOf(address).put(space, address, value);
  }

  public @Nullable T remove(long address) {
    return shardOf(address).remove(null, address, null);
  }

  public @Nullable T remove(String space, long address) {
    return shardOf(address).remove(space, address, null);
  }

  /** Removes one of {@link #entries}, and says whether it was still there. */
  public boolean remove(Entry<T> entry) {
    return shardOf(entry.address).remove(entry.space, entry.address, entry.value) != null;
  }

  public @Nullable T get(long address) {
    Shard<T> shard = shardOf(address);
    shard.lock();
    try {
      return shard.slots.values[shard.slots.indexOf(null, address)];
    } finally {
      shard.locked = 0;
    }
  }

  /** A copy, which other threads' changes may or may not be in. */
  public List<Entry<T>> entries() {
    List<Entry<T>> entries = new ArrayList<>();
    for (int i = 0; i < shards.size(); i++) {
      shards.get(i).addTo(entries);
    }
    return entries;
  }

  private Shard<T> shardOf(long address) {
    return shards.get((int) ((address * MIX) >>> (Long.SIZE - SHARD_BITS)));
  }

  /** Open addressing with linear probing. A slot without a value is empty. */
  private static final class Slots<T> {
    final long[] addresses;
    final @Nullable T[] values;
    final @Nullable String @Nullable [] spaces;

    @SuppressWarnings("unchecked") // An array cannot have a type argument.
    Slots(int length, boolean withSpaces) {
      addresses = new long[length];
      values = (T[]) new Object[length];
      spaces = withSpaces ? new String[length] : null;
    }

    /** The slot that has the address, or else the empty one where it belongs. */
    int indexOf(@Nullable String space, long address) {
      int index = (int) (((((address * MIX) << SHARD_BITS) >>> 32) * values.length) >>> 32);
      while (values[index] != null
          && !(addresses[index] == address && Objects.equals(spaceAt(index), space))) {
        index = index + 1 == values.length ? 0 : index + 1;
      }
      return index;
    }

    @Nullable String spaceAt(int index) {
      return spaces == null ? null : spaces[index];
    }

    void set(int index, @Nullable String space, long address, T value) {
      addresses[index] = address;
      values[index] = value;
      if (spaces != null) {
        spaces[index] = space;
      }
    }

    /** Moves later entries back, so that no search ends early at the hole. It makes no call. */
    void clear(int hole) {
      int length = values.length;
      for (int at = (hole + 1) % length; values[at] != null; at = at + 1 == length ? 0 : at + 1) {
        int home = (int) (((((addresses[at] * MIX) << SHARD_BITS) >>> 32) * length) >>> 32);
        if (hole < at ? home <= hole || home > at : home <= hole && home > at) {
          addresses[hole] = addresses[at];
          values[hole] = values[at];
          if (spaces != null) {
            spaces[hole] = spaces[at];
          }
          hole = at;
        }
      }
      values[hole] = null;
    }

    Slots<T> resized(int length, boolean withSpaces) {
      Slots<T> copy = new Slots<>(length, withSpaces);
      for (int at = 0; at < values.length; at++) {
        T value = values[at];
        if (value != null) {
          copy.set(copy.indexOf(spaceAt(at), addresses[at]), spaceAt(at), addresses[at], value);
        }
      }
      return copy;
    }
  }

  /** The slots under one lock. */
  private static final class Shard<T> extends SpinLock {
    private static final int SPARE_SLOTS = 8;

    Slots<T> slots = new Slots<>(SPARE_SLOTS, false);
    private int size;

    @Nullable T put(@Nullable String space, long address, T value) {
      lock();
      try {
        int length = slots.values.length;
        boolean withSpaces = space != null || slots.spaces != null;
        if (5L * size >= 4L * length
            || (length > 1024 && size < length / 8)
            || withSpaces != (slots.spaces != null)) {
          slots = slots.resized(size + size / 8 * 7 + SPARE_SLOTS, withSpaces);
        }
        int index = slots.indexOf(space, address);
        T old = slots.values[index];
        slots.set(index, space, address, value);
        size += old == null ? 1 : 0;
        return old;
      } finally {
        locked = 0;
      }
    }

    /** Takes out the address's value, if it is the expected one or none is. */
    @SuppressWarnings("ReferenceEquality") // An equal value at that address is a later entry.
    @Nullable T remove(@Nullable String space, long address, @Nullable T expected) {
      lock();
      try {
        int index = slots.indexOf(space, address);
        T old = slots.values[index];
        if (old == null || (expected != null && old != expected)) {
          return null;
        }
        slots.clear(index);
        size--;
        return old;
      } finally {
        locked = 0;
      }
    }

    void addTo(List<Entry<T>> entries) {
      lock();
      try {
        for (int at = 0; at < slots.values.length; at++) {
          T value = slots.values[at];
          if (value != null) {
            entries.add(new Entry<>(slots.spaceAt(at), slots.addresses[at], value));
          }
        }
      } finally {
        locked = 0;
      }
    }
  }
}
