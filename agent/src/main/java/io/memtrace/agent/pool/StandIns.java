package io.memtrace.agent.pool;

import io.memtrace.internal.guard.SpinLock;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Holds the added fields of objects whose class was loaded too early to get them. It goes by
 * identity, and keeps no object alive, so that the collector still frees a buffer that is dropped.
 */
public final class StandIns<T> {
  private static final int SHARD_BITS = 6;

  private final Shard<T>[] shards;

  /** A program that had the agent from its start pays only for reading this. */
  private volatile boolean used;

  @SuppressWarnings("unchecked") // An array cannot have a type argument.
  public StandIns() {
    shards = (Shard<T>[]) new Shard<?>[1 << SHARD_BITS];
    for (int i = 0; i < shards.length; i++) {
      shards[i] = new Shard<>();
    }
    // This loads and links all that a hook will need.
    shards[0].add(new Entry<>(this, 0, null));
    shards[0].find(this, 0, true);
  }

  public @Nullable T get(Object object) {
    return used ? find(object, false) : null;
  }

  public @Nullable T remove(Object object) {
    return used ? find(object, true) : null;
  }

  /** The object must have none yet. */
  public T add(Object object, T standIn) {
    if (!used) {
      used = true;
    }
    int hash = System.identityHashCode(object);
    shards[hash & (shards.length - 1)].add(new Entry<>(object, hash >>> SHARD_BITS, standIn));
    return standIn;
  }

  private @Nullable T find(Object object, boolean remove) {
    int hash = System.identityHashCode(object);
    return shards[hash & (shards.length - 1)].find(object, hash >>> SHARD_BITS, remove);
  }

  private static final class Entry<T> extends WeakReference<Object> {
    final int hash;
    final @Nullable T standIn;
    @Nullable Entry<T> next;

    Entry(Object object, int hash, @Nullable T standIn) {
      super(object);
      this.hash = hash;
      this.standIn = standIn;
    }
  }

  /** Chains under one lock. No call comes between two writes, since any call can overflow. */
  private static final class Shard<T> extends SpinLock {
    private @Nullable Entry<T>[] chains = newChains(8);
    private int size;

    @Nullable T find(Object object, int hash, boolean remove) {
      lock();
      try {
        int index = hash & (chains.length - 1);
        Entry<T> before = null;
        Entry<T> entry = chains[index];
        while (entry != null && !(entry.hash == hash && entry.refersTo(object))) {
          before = entry;
          entry = entry.next;
        }
        if (entry != null && remove) {
          size--;
          if (before == null) {
            chains[index] = entry.next;
          } else {
            before.next = entry.next;
          }
        }
        return entry == null ? null : entry.standIn;
      } finally {
        locked = 0;
      }
    }

    void add(Entry<T> entry) {
      lock();
      try {
        if (size >= chains.length) {
          dropCollected();
          if (2 * size > chains.length) {
            grow();
          }
        }
        entry.next = chains[entry.hash & (chains.length - 1)];
        chains[entry.hash & (chains.length - 1)] = entry;
        size++;
      } finally {
        locked = 0;
      }
    }

    private void dropCollected() {
      for (int index = 0; index < chains.length; index++) {
        Entry<T> before = null;
        for (Entry<T> entry = chains[index]; entry != null; entry = entry.next) {
          if (!entry.refersTo(null)) {
            before = entry;
          } else if (before == null) {
            chains[index] = entry.next;
            size--;
          } else {
            before.next = entry.next;
            size--;
          }
        }
      }
    }

    private void grow() {
      @Nullable Entry<T>[] more = newChains(2 * chains.length);
      for (Entry<T> chain : chains) {
        for (Entry<T> entry = chain, rest; entry != null; entry = rest) {
          rest = entry.next;
          entry.next = more[entry.hash & (more.length - 1)];
          more[entry.hash & (more.length - 1)] = entry;
        }
      }
      chains = more;
    }

    @SuppressWarnings("unchecked") // An array cannot have a type argument.
    private static <T> @Nullable Entry<T>[] newChains(int length) {
      return (Entry<T>[]) new Entry<?>[length];
    }
  }
}
