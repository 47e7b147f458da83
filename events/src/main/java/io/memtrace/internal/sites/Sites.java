package io.memtrace.internal.sites;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.guard.Preload;
import io.memtrace.internal.guard.SpinLock;
import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Library;
import io.memtrace.internal.ledger.Limit;
import org.jspecify.annotations.Nullable;

/** Takes allocations' sites, and keeps their accounts. Without the agent, it is never loaded. */
public final class Sites {
  /** Which allocations get a site. */
  public enum Mode {
    OFF,
    /** Those that a {@link Sampler} chooses. */
    AUTO,
    ALL
  }

  public static final Stacks STACKS = new Stacks(SHARED.ledger());

  /** Set before the program starts. */
  public static StackSource source = new ThrowableWalk(STACKS);

  /** About what it takes to find a site's account and change it, with caches that are cold. */
  private static final long BOOKING_NANOS = 1000;

  private static final int MOST_ACCOUNTS = 2 * Limit.SITES.most();
  private static final SpinLock CREATING = new SpinLock();
  private static final InternTable<SiteAccount> ACCOUNTS = new InternTable<>();

  /** By the id of the space. */
  private static final @Nullable Sampler[] SAMPLERS = new Sampler[Limit.SPACES.most() + 2];

  private static Mode mode = Mode.OFF;

  private Sites() {}

  /** Called before the library connects to JFR. */
  public static void start(Mode chosen) {
    Preload.own("sites", "Sampler SiteAccount SiteAccount$Balance");
    Preload.classes(Object.class, "java.lang", "CloneNotSupportedException");
    mode = chosen;
    SHARED.ledger().keepSites();
  }

  /** From now on, every allocation gets a site, unless sites are off. */
  public static void endSampling() {
    mode = mode == Mode.OFF ? mode : Mode.ALL;
  }

  public static Mode mode() {
    return mode;
  }

  /** The calling thread's stack, unless sites are off. */
  public static @Nullable Stack walk() {
    return mode == Mode.OFF ? null : source.walk();
  }

  /** The same, for an allocation that was taken before. It counts against the space's allowance. */
  public static @Nullable Stack walkFor(Account account) {
    long start = System.nanoTime();
    Stack stack = walk();
    if (mode == Mode.AUTO) {
      long end = System.nanoTime();
      samplerOf(account).charge(end - start + BOOKING_NANOS, end);
    }
    return stack;
  }

  /** Following a buffer from handler to handler counts against that allowance too. */
  public static void chargeSighting(Account account) {
    if (mode == Mode.AUTO) {
      samplerOf(account).charge(BOOKING_NANOS, System.nanoTime());
    }
  }

  /**
   * Counts an allocation for the calling thread's stack, if it is chosen.
   *
   * @param random evenly spread over all its bits
   */
  public static @Nullable Sample sample(Account account, long bytes, long random) {
    if (mode == Mode.OFF) {
      return null;
    }
    Sampler sampler = samplerOf(account);
    int threshold = mode == Mode.ALL ? 0 : sampler.choose(bytes, random);
    if (threshold != Sampler.SKIP) {
      Stack stack = walkFor(account);
      if (stack == null) {
        return null;
      }
      SiteAccount site = account(account, stack, null, null);
      site.sampler = sampler;
      return site.sample(threshold).allocate(bytes);
    }
    if (Sampler.looksAtTheClock(random)) {
      sampler.charge(0, System.nanoTime());
    }
    return null;
  }

  /** Counts an allocation for one of the few marks that stand in for a site, past any limit. */
  public static Sample allocate(Account account, Stack mark, long bytes) {
    return create(new SiteAccount(account, mark, null, null)).sample(0).allocate(bytes);
  }

  /** Finds or creates a site's account. Past the limit, each account has one more, for the rest. */
  public static SiteAccount account(
      Account account, Stack stack, @Nullable Library library, @Nullable Stack lastSeen) {
    SiteAccount site = new SiteAccount(account, stack, library, lastSeen);
    SiteAccount known = ACCOUNTS.find(site);
    if (known == null && ACCOUNTS.size() >= MOST_ACCOUNTS) {
      site = new SiteAccount(account, STACKS.other(), null, null);
      known = ACCOUNTS.find(site);
    }
    return known != null ? known : create(site);
  }

  private static SiteAccount create(SiteAccount site) {
    CREATING.lock();
    try {
      SiteAccount known = ACCOUNTS.find(site);
      if (known != null) {
        return known;
      }
      SHARED.ledger().list(site, site.account().space());
      ACCOUNTS.add(site);
      return site;
    } finally {
      CREATING.locked = 0;
    }
  }

  /** Of two that threads create at once, one is soon forgotten. */
  private static Sampler samplerOf(Account account) {
    Sampler sampler = SAMPLERS[account.space().id()];
    if (sampler == null) {
      sampler = new Sampler(System.nanoTime());
      SAMPLERS[account.space().id()] = sampler;
    }
    return sampler;
  }
}
