package io.memtrace.agent.readings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps a recording up to date on the largest entries of a table. */
final class Listing<K, V> {
  private final int most;
  private final Comparator<Map.Entry<K, V>> largestFirst;
  private final Comparator<V> bySize;
  private final V nothing;
  private Map<K, V> listed = Map.of();

  /** Values that compare as equal count as unchanged. */
  Listing(int most, Comparator<V> bySize, V nothing) {
    this.most = most;
    this.bySize = bySize;
    this.nothing = nothing;
    // Among equals, those that are listed stay.
    this.largestFirst =
        Map.Entry.<K, V>comparingByValue(bySize.reversed())
            .thenComparing(entry -> !listed.containsKey(entry.getKey()));
  }

  /**
   * Returns what to write: the largest entries, and nothing for each that has left them.
   *
   * @param again whether to list them although none has changed
   */
  Map<K, V> update(Map<K, V> table, boolean again) {
    List<Map.Entry<K, V>> entries = new ArrayList<>(table.entrySet());
    entries.sort(largestFirst);
    Map<K, V> largest = new LinkedHashMap<>();
    boolean changed = entries.size() < listed.size();
    for (Map.Entry<K, V> entry : entries.subList(0, Math.min(most, entries.size()))) {
      V old = listed.get(entry.getKey());
      changed |= old == null || bySize.compare(old, entry.getValue()) != 0;
      largest.put(entry.getKey(), entry.getValue());
    }
    if (!again && !changed) {
      return Map.of();
    }
    Map<K, V> news = new LinkedHashMap<>();
    for (K key : listed.keySet()) {
      news.put(key, nothing);
    }
    news.putAll(largest);
    listed = largest;
    return news;
  }
}
