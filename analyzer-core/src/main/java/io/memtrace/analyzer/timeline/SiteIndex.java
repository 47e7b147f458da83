package io.memtrace.analyzer.timeline;

import com.carrotsearch.hppc.LongArrayList;
import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Numbers the ledger's sites. Those of one path and space that read the same share a number. */
final class SiteIndex {
  private final Map<Site, Integer> bySite = new HashMap<>();
  private final Map<List<Object>, Integer> byKey = new HashMap<>();
  private final List<Site> sites = new ArrayList<>();
  private final LongArrayList live = new LongArrayList();
  private final LongArrayList highest = new LongArrayList();

  /** Returns the site's number. */
  int change(HeldAtSite change) {
    int index = bySite.computeIfAbsent(change.site(), this::add);
    live.set(index, live.get(index) + change.bytes());
    highest.set(index, Math.max(highest.get(index), live.get(index)));
    return index;
  }

  int size() {
    return sites.size();
  }

  List<Timeline.KnownSite> list() {
    return IntStream.range(0, sites.size())
        .mapToObj(i -> new Timeline.KnownSite(sites.get(i), highest.get(i)))
        .toList();
  }

  private int add(Site site) {
    List<Object> key =
        List.of(site.path().serial(), site.space(), site.key(), site.stack().isCut());
    return byKey.computeIfAbsent(
        key,
        unused -> {
          sites.add(site);
          live.add(0);
          highest.add(0);
          return sites.size() - 1;
        });
  }
}
