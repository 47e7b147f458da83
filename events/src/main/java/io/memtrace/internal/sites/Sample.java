package io.memtrace.internal.sites;

import io.memtrace.internal.ledger.Account;
import org.jspecify.annotations.Nullable;

/** The site of an allocation that was taken, and how much it stands for there. */
public final class Sample {
  private final SiteAccount site;

  /** See {@link Sampler#choose}. */
  private final int threshold;

  Sample(SiteAccount site, int threshold) {
    this.site = site;
    this.threshold = threshold;
  }

  public @Nullable Stack lastSeen() {
    return site.lastSeen();
  }

  /** The same allocation, once it was seen somewhere else. */
  public Sample seenAt(@Nullable Stack lastSeen) {
    SiteAccount seen = Sites.account(site.account(), site.stack(), null, lastSeen);
    seen.sampler = site.sampler;
    return seen.sample(threshold);
  }

  /**
   * Adds the allocation to the site's live bytes, or takes it out, under the {@link Account}'s
   * lock.
   */
  public void hold(int sign, long bytes) {
    site.hold(sign * count(bytes), sign * weight(bytes), threshold == 0 ? bytes : -1);
  }

  Sample allocate(long bytes) {
    site.add(count(bytes), weight(bytes), count(bytes), weight(bytes), threshold == 0 ? bytes : -1);
    return this;
  }

  private long count(long bytes) {
    return threshold == 0 ? SiteAccount.WHOLE : SiteAccount.WHOLE * threshold / Math.max(1, bytes);
  }

  private long weight(long bytes) {
    return threshold == 0 || bytes == 0 ? bytes : threshold;
  }
}
