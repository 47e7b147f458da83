package io.memtrace.analyzer.replay;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Cuts a path's sites to fit its exact total. They can exceed it through sampling, or because the
 * ledger's rows are read one after another.
 *
 * <p>The least certain sites are cut first, each by the same share: the estimated ones, then those
 * that moved at the latest checkpoint, then the others, and a pool's own memory last.
 */
record SiteFit(List<ReplaySite> sites, long latestCheckpoint) {
  private static final int RANKS = 4;

  /** Returns a value for each site. */
  long[] cut(ToLongFunction<ReplaySite> figure, long total) {
    long[] values = new long[sites.size()];
    long room = Math.max(0, total);
    long spare = room;
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.max(0, figure.applyAsLong(sites.get(i)));
      spare = Math.max(-1, spare - values[i]);
    }
    if (spare >= 0) {
      return values;
    }
    for (int rank = 0; rank < RANKS; rank++) {
      int current = rank;
      int[] members =
          IntStream.range(0, values.length).filter(i -> rank(sites.get(i)) == current).toArray();
      double wanted = IntStream.of(members).mapToDouble(i -> values[i]).sum();
      for (int i : members) {
        long asked = values[i];
        if (wanted > room) {
          values[i] = Math.min(asked, Math.round(asked / wanted * room));
        }
        values[i] = Math.min(values[i], room);
        wanted -= asked;
        room -= values[i];
      }
    }
    return values;
  }

  /** The most certain have rank 0, and take their bytes first. */
  private int rank(ReplaySite site) {
    if (site.site.pool() != null) {
      return 0;
    }
    return site.estimated ? 3 : site.changedAt == latestCheckpoint ? 2 : 1;
  }
}
