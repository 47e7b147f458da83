package io.memtrace.analyzer.report.html;

import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.SiteShare;
import io.memtrace.analyzer.words.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failed allocation, as the page shows it.
 *
 * @param state its place in its space's states, or -1
 * @param holders the sites, and the paths that have none; largest first
 */
record FailureData(
    long time, String path, String space, long bytes, long live, int state, List<Holder> holders) {
  record Holder(String path, SiteRows.@Nullable Name site, long live, boolean estimated) {}

  static FailureData of(FailedAllocation failed, long time, int state) {
    List<Holder> holders = new ArrayList<>();
    for (FailedAllocation.Holder holder : failed.holders()) {
      String path = Text.path(holder.path());
      if (holder.sites().stream().allMatch(share -> share.site().stack().isEmpty())) {
        holders.add(new Holder(path, null, holder.live(), false));
      } else {
        for (SiteShare share : holder.sites()) {
          SiteRows.Name site = SiteRows.Name.of(share.site());
          holders.add(new Holder(path, site, share.live(), share.estimated()));
        }
      }
    }
    holders.sort(Comparator.comparingLong(holder -> -holder.live));
    return new FailureData(
        time,
        Text.path(failed.path()),
        Text.label(failed.space()),
        failed.bytes(),
        failed.live(),
        state,
        holders);
  }
}
