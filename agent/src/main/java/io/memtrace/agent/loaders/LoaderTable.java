package io.memtrace.agent.loaders;

import io.memtrace.agent.loaders.LoaderCounter.Count;
import io.memtrace.internal.guard.SpinLock;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The number of classes of each loader. It runs none of a loader's code, and never takes one out of
 * its weak reference, which a collector would see as a sign of life.
 */
final class LoaderTable extends SpinLock {
  private static final String BOOTSTRAP = "(bootstrap)";

  private static final class Entry extends WeakReference<ClassLoader> {
    final int hash;
    final String type;
    int classes;

    Entry(ClassLoader loader) {
      super(loader);
      hash = System.identityHashCode(loader);
      type = loader.getClass().getName();
    }
  }

  /** Open addressing. The entries of dead loaders stay until the array is half full. */
  private @Nullable Entry[] entries = new Entry[4];

  private int used;
  private int bootstrapClasses;

  void add(@Nullable ClassLoader loader, int classes) {
    lock();
    try {
      if (loader == null) {
        bootstrapClasses += classes;
      } else {
        entryOf(loader).classes += classes;
      }
    } finally {
      locked = 0;
    }
  }

  /** It takes no lock, since it may load a class. A change that it misses is in the next count. */
  Map<String, Count> byType() {
    Map<String, Count> counts = new HashMap<>(Map.of(BOOTSTRAP, new Count(1, bootstrapClasses)));
    for (Entry entry : entries) {
      if (entry != null && !entry.refersTo(null)) {
        counts.merge(entry.type, new Count(1, entry.classes), Count::plus);
      }
    }
    return counts;
  }

  private Entry entryOf(ClassLoader loader) {
    int hash = System.identityHashCode(loader);
    Entry entry;
    for (int at = hash; (entry = entries[at & (entries.length - 1)]) != null; at++) {
      if (entry.hash == hash && entry.refersTo(loader)) {
        return entry;
      }
    }
    if (2 * used >= entries.length) {
      dropDead();
    }
    entry = new Entry(loader);
    place(entry, entries);
    used++;
    return entry;
  }

  private void dropDead() {
    int live = 0;
    for (Entry entry : entries) {
      live += entry == null || entry.refersTo(null) ? 0 : 1;
    }
    @Nullable Entry[] fresh = new Entry[4 * Integer.highestOneBit(live + live / 2 + 1)];
    for (Entry entry : entries) {
      if (entry != null && !entry.refersTo(null)) {
        place(entry, fresh);
      }
    }
    entries = fresh;
    used = live;
  }

  private static void place(Entry entry, @Nullable Entry[] into) {
    int at = entry.hash;
    while (into[at & (into.length - 1)] != null) {
      at++;
    }
    into[at & (into.length - 1)] = entry;
  }
}
