package io.memtrace.analyzer.leaks;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.listener.HeldBytes;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.listener.LiveSpace;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.ProcessFigures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows what each path or call stack holds, and lists the holders at the end. */
public final class LeaksBuilder implements Listener, AutoCloseable {
  private static final Comparator<Holder> ORDER =
      Comparator.comparing((Holder holder) -> !holder.growing())
          .thenComparing(holder -> holder.trend() != Trend.PAUSED)
          .thenComparing(holder -> holder.pool() != null && holder.trend().rises())
          .thenComparingLong(holder -> -holder.mostResident().orElse(holder.live()));

  private final BusyClock clock;

  /** Totals-only spaces keep their own time, so that they change no trend in another space. */
  private final BusyClock totalsClock;

  private final LibraryGrowth libraries = new LibraryGrowth();
  private final LongObjectHashMap<Followed> byKey = new LongObjectHashMap<>();
  private final List<Followed> followed = new ArrayList<>();
  private final LiveAllocations live = new LiveAllocations();

  private final Map<String, LiveSpace> spacesByName = new HashMap<>();
  private final SiteGrowth sites;

  /** {@code stacks} says whether the replay continues the paths with call stacks. */
  public LeaksBuilder(TimeRange window, boolean stacks) {
    this.clock = new BusyClock(window);
    this.totalsClock = new BusyClock(window);
    this.sites = new SiteGrowth(stacks, this::historyOf, name -> clockOf(spacesByName.get(name)));
  }

  @Override
  public void started(long time, List<HeldBytes> held) {
    // Paths first, since a stack looks its path up.
    held.stream()
        .sorted(Comparator.comparing(holding -> holding.path().isFrame()))
        .forEach(
            holding -> follow(holding.path(), holding.space(), holding.bytes(), holding.count()));
    held.stream().map(HeldBytes::space).distinct().forEach(libraries::start);
  }

  @Override
  public void blockBegan(Event event) {
    clock.call(event.time());
  }

  @Override
  public void changed(Event event, ScopePath where, ScopePath owner, LiveSpace space) {
    if (space.info.lacksFrees()) {
      return;
    }
    clock.call(event.time());
    if (event.kind() == EventKind.ALLOCATION) {
      live.add(
          event.number(), event.time(), change(owner, space, event.bytes(), event.count()).index);
    } else {
      live.remove(event.get(Field.ALLOCATION));
      change(owner, space, -event.bytes(), -event.count());
    }
  }

  @Override
  public void copied(Event event, ScopePath where, Direction direction) {
    clock.call(event.time());
  }

  @Override
  public void corrected(long time, ScopePath owner, LiveSpace space, long bytes, long count) {
    clock.correction(time);
    change(owner, space, bytes, count).corrected = true;
  }

  @Override
  public void balanced(long time) {
    clock.checkpoint(time);
  }

  @Override
  public void totalsBalanced(long time, List<? extends LiveSpace> spaces, List<HeldBytes> changes) {
    if (!changes.isEmpty()) {
      totalsClock.calls(time);
    }
    changes.forEach(each -> change(each.path(), each.space(), each.bytes(), each.count()));
    spaces.forEach(space -> libraries.follow(space, totalsClock));
  }

  @Override
  public void sitesStarted(List<HeldAtSite> held) {
    sites.start(held);
  }

  @Override
  public void sitesBalanced(long time, List<HeldAtSite> changes) {
    if (changes.stream()
        .anyMatch(each -> totalsClock.equals(clockOf(spacesByName.get(each.site().space()))))) {
      totalsClock.calls(time);
    }
    sites.follow(changes);
  }

  /** Call it once, after the replay. */
  public Leaks build(ProcessFigures process) {
    live.forEach(
        (index, time) -> {
          Followed each = followed.get(index);
          each.oldest = Math.min(each.oldest, time);
          each.seenLive++;
        });
    // The window of a light recording may lie between two checkpoints.
    boolean blind = process.light() && clock.sawNothing();
    List<Holder> holders = new PathHolders(process, clock, totalsClock, blind).list(followed);
    List<Holder> bySite = new SiteHolders(sites, process, blind).list(holders);
    return new Leaks(
        process, bySite.stream().sorted(ORDER).toList(), libraries.list(process, totalsClock));
  }

  @Override
  public void close() {
    live.close();
  }

  private BusyClock clockOf(@Nullable LiveSpace space) {
    return space != null && space.info.totalsOnly() ? totalsClock : clock;
  }

  private @Nullable HeldSeries historyOf(SiteGrowth.Account account) {
    LiveSpace space = spacesByName.get(account.space());
    return space == null ? null : find(account.path(), space).history;
  }

  private Followed change(ScopePath owner, LiveSpace space, long bytes, long count) {
    Followed each = find(owner, space);
    BusyClock own = clockOf(space);
    each.history.change(bytes, count, own);
    each.firstHeld = Math.min(each.firstHeld, own.time());
    HeldSeries whole = (each.path != null ? each.path : each).withStacks;
    if (whole != null) {
      whole.change(bytes, count, clock);
    }
    return each;
  }

  private static long keyOf(ScopePath owner, LiveSpace space) {
    return (long) space.serial << Integer.SIZE | owner.serial();
  }

  private Followed find(ScopePath owner, LiveSpace space) {
    Followed each = byKey.get(keyOf(owner, space));
    return each != null ? each : follow(owner, space, 0, 0);
  }

  private Followed follow(ScopePath owner, LiveSpace space, long bytes, long count) {
    Followed path = owner.isFrame() ? find(owner.scope(), space) : null;
    Followed each = new Followed(owner, space, followed.size(), new HeldSeries(bytes, count));
    byKey.put(keyOf(owner, space), each);
    spacesByName.putIfAbsent(space.name(), space);
    followed.add(each);
    if (path != null) {
      each.path = path;
      if (path.withStacks == null) {
        path.withStacks = new HeldSeries(path.history.bytes(), path.history.count());
      }
      path.withStacks.change(bytes, count, clock);
    }
    return each;
  }
}
