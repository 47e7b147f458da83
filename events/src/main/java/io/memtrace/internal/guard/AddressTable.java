package io.memtrace.internal.guard;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is known about an address. Any thread may use it, also from inside a report. Only
 * {@link #put} and {@link #entries} need the heap, and an error leaves the table as it was.
 *
 * <p>Where several spaces have addresses of their own, the space's name is part of the key.
 */
public final class AddressTable<T> {
  private static final String ONE_SPACE = "";
  private static final int SHARD_BITS = 5;

  /** An address and its value. */
  public static final class Entry<T> {
    public final long address;
    public final T value;
    private final String space;
    private final int hash;
    private @Nullable Entry<T> next;

    private Entry(String space, long address, T value) {
      this.space = space;
      this.address = address;
      this.value = value;
      this.hash = hash(address);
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
    return put(ONE_SPACE, address, value);
  }

  public @Nullable T put(String space, long address, T value) {
    return shardOf(address).replace(space, address, null, new Entry<>(space, address, value));
  }

  public @Nullable T remove(long address) {
    return remove(ONE_SPACE, address);
  }

  public @Nullable T remove(String space, long address) {
    return shardOf(address).replace(space, address, null, null);
  }

  /** Removes one of {@link #entries}, and says whether it was still there. */
  public boolean remove(Entry<T> entry) {
    return shardOf(entry.address).replace(entry.space, entry.address, entry, null) != null;
  }

  public @Nullable T get(long address) {
    Shard<T> shard = shardOf(address);
    shard.lock();
    try {
      Entry<T> entry = shard.find(ONE_SPACE, address);
      return entry == null ? null : entry.value;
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
    return shards.get(hash(address) >>> (Integer.SIZE - SHARD_BITS));
  }

  /** Addresses are aligned, so their low bits need mixing. */
  private static int hash(long address) {
    return (int) ((address * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
  }

  /** Chains of entries under one lock. Once a change has begun, it makes no call. */
  private static final class Shard<T> extends SpinLock {
    private @Nullable Entry<T>[] buckets = newBuckets(4);
    private int size;

    /** Takes out the address's entry, if it is the expected one or none is, and adds another. */
    @Nullable T replace(
        String space, long address, @Nullable Entry<T> expected, @Nullable Entry<T> added) {
      int hash = hash(address);
      lock();
      try {
        if (added != null && size >= buckets.length) {
          moveTo(newBuckets(2 * buckets.length));
        }
        Entry<T> old = find(space, address);
        if (expected != null && old != expected) {
          return null;
        }
        int bucket = hash & (buckets.length - 1);
        if (old != null) {
          if (buckets[bucket] == old) {
            buckets[bucket] = old.next;
          }
          for (Entry<T> entry = buckets[bucket]; entry != null; entry = entry.next) {
            entry.next = entry.next == old ? old.next : entry.next;
          }
          size--;
        }
        if (added != null) {
          added.next = buckets[bucket];
          buckets[bucket] = added;
          size++;
        }
        return old == null ? null : old.value;
      } finally {
        locked = 0;
      }
    }

    @Nullable Entry<T> find(String space, long address) {
      Entry<T> entry = buckets[hash(address) & (buckets.length - 1)];
      while (entry != null && !(entry.address == address && entry.space.equals(space))) {
        entry = entry.next;
      }
      return entry;
    }

    void addTo(List<Entry<T>> entries) {
      lock();
      try {
        for (Entry<T> first : buckets) {
          for (Entry<T> entry = first; entry != null; entry = entry.next) {
            entries.add(entry);
          }
        }
      } finally {
        locked = 0;
      }
    }

    private void moveTo(@Nullable Entry<T>[] larger) {
      for (Entry<T> first : buckets) {
        for (Entry<T> entry = first, next; entry != null; entry = next) {
          next = entry.next;
          int bucket = entry.hash & (larger.length - 1);
          entry.next = larger[bucket];
          larger[bucket] = entry;
        }
      }
      buckets = larger;
    }

    @SuppressWarnings("unchecked") // An array cannot have a type argument.
    private static <T> @Nullable Entry<T>[] newBuckets(int length) {
      return (Entry<T>[]) new Entry<?>[length];
    }
  }
}
