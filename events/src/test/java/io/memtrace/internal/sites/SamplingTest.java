package io.memtrace.internal.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.EventSequence;
import io.memtrace.internal.ledger.Kind;
import io.memtrace.internal.ledger.Ledger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A program on an invented clock, in which each walk takes 20 microseconds. */
class SamplingTest {
  private static final long WALK = 20_000;
  private static final long SECOND = 1_000_000_000;

  private final Ledger ledger = new Ledger(named -> {});
  private final Stacks stacks = new Stacks(ledger);
  private final Account account = ledger.account(ledger.unscoped(), ledger.space("host"));
  private final SplittableRandom random = new SplittableRandom(13);
  private final Sampler sampler = new Sampler(0);
  private long now;
  private long walks;

  @Test
  void everyAllocationIsTakenWhileTheWalksAreFew() {
    SiteAccount site = site("calm");
    for (int i = 0; i < 10_000; i++) {
      keep(site, 7, 1000);
    }

    assertThat(balance(site))
        .isEqualTo(new SiteAccount.Balance(1, 10_000, 70_000, 10_000, 70_000, false));
  }

  @Test
  void manySmallBlocksAreEstimatedWithoutBias() {
    SiteAccount site = site("small");
    long bytes = 0;
    for (int i = 0; i < 3_000_000; i++) {
      int size = 16 + i % 97;
      keep(site, size, 10_000);
      bytes += size;
    }

    assertThat(balance(site).estimated()).isTrue();
    assertThat(balance(site).liveBytes()).isCloseTo(bytes, withinPercentage(4));
    assertThat(balance(site).liveCount()).isCloseTo(3_000_000, withinPercentage(4));
    assertThat(walks * WALK).isLessThan(270_000_000 + now / 200);
  }

  @Test
  void aFewLargeBlocksStayExactAmongSmallOnes() {
    SiteAccount busy = site("busy");
    SiteAccount large = site("large");
    for (int i = 0; i < 1_000_000; i++) {
      keep(busy, 60_000, 100);
      if (i % 100_000 == 0) {
        keep(large, (1 << 20) + 3, 0);
      }
    }

    assertThat(balance(large).liveBytes()).isEqualTo(10 * ((1 << 20) + 3));
    assertThat(balance(large).estimated()).isFalse();
  }

  @Test
  void aRareLeakShowsAmongBusyCleanCode() {
    SiteAccount clean = site("clean");
    SiteAccount leak = site("leak");
    for (int i = 0; i < 4_000_000; i++) {
      Sample sample = keep(clean, 1000, 100_000);
      if (sample != null) {
        sample.hold(-1, 1000);
      }
      if (i % 100 == 0) {
        keep(leak, 4000, 0);
      }
    }

    assertThat(balance(clean).liveBytes()).isZero();
    assertThat(balance(clean).liveCount()).isZero();
    assertThat(balance(leak).liveBytes()).isCloseTo(40_000 * 4000L, withinPercentage(6));
  }

  @Test
  void aSiteThatWasOnlyEverSkippedAfterItsFirstBlockIsEstimatedToo() {
    SiteAccount early = site("early");
    keep(early, 8, 0);
    assertThat(balance(early).estimated()).isFalse();

    SiteAccount busy = site("busy");
    for (int i = 0; i < 100_000; i++) {
      keep(busy, 8, 0);
    }

    assertThat(early.hasChanged()).isTrue();
    assertThat(balance(early).estimated()).isTrue();
  }

  @Test
  void afterABusyTimeEveryAllocationIsTakenAgain() {
    SiteAccount site = site("site");
    for (int i = 0; i < 100_000; i++) {
      keep(site, 100_000, 0);
    }
    assertThat(sampler.choose(8, -1)).isEqualTo(Sampler.SKIP);

    for (int i = 0; i < 1000; i++) {
      keep(site, 8, SECOND / 10);
    }

    assertThat(sampler.choose(8, -1)).isZero();
  }

  private SiteAccount site(String frame) {
    SiteAccount site = new SiteAccount(account, stacks.of(frame), null, null);
    site.sampler = sampler;
    return site;
  }

  private Sample keep(SiteAccount site, long bytes, long nanosBefore) {
    now += nanosBefore;
    long draw = random.nextLong();
    int threshold = sampler.choose(bytes, draw);
    if (threshold == Sampler.SKIP) {
      if (Sampler.looksAtTheClock(draw)) {
        sampler.charge(0, now);
      }
      return null;
    }
    walks++;
    now += WALK;
    sampler.charge(WALK, now);
    return site.sample(threshold).allocate(bytes);
  }

  private static SiteAccount.Balance balance(SiteAccount site) {
    return site.balance(
        new EventSequence() {
          @Override
          public long take(Kind kind) {
            return 1;
          }

          @Override
          public long take() {
            return 1;
          }
        });
  }
}
