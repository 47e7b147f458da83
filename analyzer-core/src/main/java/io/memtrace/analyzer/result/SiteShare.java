package io.memtrace.analyzer.result;

import io.memtrace.analyzer.model.Site;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a site holds, together with all that read the same in a report. */
public record SiteShare(Site site, long live, boolean estimated) {
  /** Adds up those that have the same {@link Site#key}, and puts the largest first. */
  public static List<SiteShare> merge(Stream<SiteShare> shares) {
    Map<List<@Nullable String>, SiteShare> alike = new LinkedHashMap<>();
    shares
        .filter(share -> share.live > 0 && !share.site.stack().isEmpty())
        .forEach(share -> alike.merge(share.site.key(), share, SiteShare::and));
    return alike.values().stream()
        .sorted(Comparator.comparingLong(SiteShare::live).reversed())
        .toList();
  }

  private SiteShare and(SiteShare other) {
    return new SiteShare(site, live + other.live, estimated || other.estimated);
  }
}
