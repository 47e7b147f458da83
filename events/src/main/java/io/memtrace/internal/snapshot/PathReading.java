package io.memtrace.internal.snapshot;

import static io.memtrace.internal.journal.SequencedLedger.SHARED;

import io.memtrace.internal.ledger.Account;
import io.memtrace.internal.ledger.Library;
import io.memtrace.internal.ledger.PathNode;
import io.memtrace.internal.ledger.Row;
import io.memtrace.internal.ledger.SpaceSlot;
import io.memtrace.internal.sites.SiteAccount;
import io.memtrace.internal.sites.Stack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The totals of one path and of those below it, by stack. They hold only where none is sampled. */
public final class PathReading {
  public static final PathReading NOTHING = new PathReading();

  /** One stack's totals on one path, or those of the calls that have no stack. */
  public record Site(String space, Holding held, long allocations, long allocatedBytes) {
    private Site plus(Site other, int sign) {
      Holding kept = other.held.bytes() * sign > held.bytes() ? other.held : held;
      return new Site(
          space,
          kept.with(
              held.bytes() + sign * other.held.bytes(),
              held.count() + sign * other.held.count(),
              false),
          allocations + sign * other.allocations,
          allocatedBytes + sign * other.allocatedBytes);
    }

    private boolean hasAny() {
      return held.bytes() > 0 || allocations > 0;
    }
  }

  private record Key(Account account, @Nullable Stack stack, @Nullable Library library) {}

  private final Map<Key, Site> sites = new HashMap<>();
  private final long[] copies = new long[2 * PathNode.DIRECTIONS];

  private PathReading() {}

  /** The native spaces are as of the last {@link LedgerSnapshot#collectTotals}. */
  public static PathReading of(PathNode top) {
    PathReading reading = new PathReading();
    Set<PathNode> paths = new HashSet<>(top.withAllBelow());
    paths.forEach(path -> path.addCopiesTo(reading.copies));
    for (SpaceSlot space : SHARED.ledger().spaces()) {
      reading.read(space, paths);
    }
    return reading;
  }

  /** What has changed since an earlier reading of the same path. */
  public PathReading minus(PathReading earlier) {
    PathReading change = new PathReading();
    Arrays.setAll(change.copies, i -> copies[i] - earlier.copies[i]);
    sites.forEach(
        (key, now) -> {
          Site before = earlier.sites.get(key);
          change.sites.put(key, before == null ? now : now.plus(before, -1));
        });
    return change;
  }

  /** Those that hold or have allocated anything. */
  public List<Site> sites() {
    List<Site> used = new ArrayList<>(sites.values());
    used.removeIf(site -> !site.hasAny());
    return used;
  }

  /** For each direction, the calls and then the bytes. */
  public List<Long> copies() {
    return Arrays.stream(copies).boxed().toList();
  }

  /** A site is newer than its account, and so comes first. */
  private void read(SpaceSlot space, Set<PathNode> paths) {
    Map<Account, Site> sums = new HashMap<>();
    for (Row row = space.latestRow(); row != null; row = row.earlierInSpace()) {
      if (row instanceof SiteAccount site && paths.contains(site.account().path())) {
        SiteAccount.Balance now = site.current();
        Site read =
            new Site(
                space.label(), SpaceReader.of(site, now), now.allocations(), now.allocatedBytes());
        sites.merge(new Key(site.account(), site.stack(), site.library()), read, PathReading::sum);
        sums.merge(site.account(), read, PathReading::sum);
      } else if (row instanceof Account account && paths.contains(account.path())) {
        Account.Balance now = account.current();
        Holding held =
            new Holding(account.path(), null, null, null, now.liveBytes(), now.liveCount(), false);
        Site whole = new Site(space.label(), held, now.allocations(), now.allocatedBytes());
        Site known = sums.get(account);
        sites.put(new Key(account, null, null), known == null ? whole : whole.plus(known, -1));
      }
    }
  }

  private static Site sum(Site a, Site b) {
    return a.plus(b, 1);
  }
}
