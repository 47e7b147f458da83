package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.event.Names;
import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.model.CallStack;
import io.memtrace.analyzer.model.KnownLibraries;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.model.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays the sites. The ledger's balances wait until their checkpoint is complete, as those of
 * {@link TotalsReplay} do. They change no path's figures.
 */
final class SiteReplay {
  private record RowKey(ExpectedBalance path, int stack, int library, int lastSeen) {
    // Each balance looks its row up, and a record's own methods are slow until the JIT is done.
    @Override
    public int hashCode() {
      return ((path.hashCode() * 31 + stack) * 31 + library) * 31 + lastSeen;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof RowKey key
          && path == key.path
          && stack == key.stack
          && library == key.library
          && lastSeen == key.lastSeen;
    }
  }

  private record StackKey(ExpectedBalance path, CallStack stack) {}

  private final ReplayTree tree;
  private final Names names;
  private final OwnCode own;
  private final Set<String> pools;
  private final Map<RowKey, SiteRow> rows = new HashMap<>();
  private final Set<SiteRow> waiting = new LinkedHashSet<>();
  private final Map<ExpectedBalance, Map<Site, ReplaySite>> ofLedger = new LinkedHashMap<>();
  private final Map<StackKey, Optional<ReplaySite>> ofEvents = new LinkedHashMap<>();

  /** Each space's count of new highs, as of the checkpoint before. */
  private final Map<ReplaySpace, Long> peaks = new HashMap<>();

  private long checkpoints;

  SiteReplay(ReplayTree tree, Names names, OwnCode own) {
    this.tree = tree;
    this.names = names;
    this.own = own;
    pools =
        names.stacks().values().stream()
            .map(CallStack::pool)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
  }

  /** The bytes of a row whose stack is not known stay with their path. */
  void take(Event balance) {
    RowKey key =
        new RowKey(
            tree.expected(balance.path(), balance.space()),
            (int) balance.get(Field.STACK),
            (int) balance.get(Field.LIBRARY),
            (int) balance.get(Field.LAST_SEEN));
    SiteRow row = rows.get(key);
    if (row == null && !stack(key.stack).isEmpty()) {
      row = newRow(key);
      rows.put(key, row);
    }
    if (row != null) {
      row.take(balance);
      waiting.add(row);
    }
  }

  /** A checkpoint is complete. Returns by how much each site's holding has changed. */
  List<HeldAtSite> apply() {
    checkpoints++;
    List<HeldAtSite> changes = new ArrayList<>();
    for (SiteRow row : waiting) {
      HeldAtSite change = row.apply(peaks.getOrDefault(row.site.path.counters.space, 0L));
      if (change.bytes() != 0 || change.count() != 0) {
        row.site.changedAt = checkpoints;
        changes.add(change);
      }
    }
    waiting.clear();
    notePeaks();
    return changes;
  }

  /** The window opens. Returns what the ledger's sites hold. */
  List<HeldAtSite> restart() {
    notePeaks();
    ofEvents().forEach(ReplaySite::restart);
    List<HeldAtSite> held = new ArrayList<>();
    for (ExpectedBalance path : ofLedger.keySet()) {
      for (ReplaySite each : ofLedger(path)) {
        each.restart();
        held.add(new HeldAtSite(each.site, each.live, each.count));
      }
    }
    held.removeIf(each -> each.bytes() == 0 && each.count() == 0);
    return held;
  }

  /**
   * The site of an allocation whose event has a call stack. It is null for a pool's own memory,
   * which the ledger marks: that stack only tells who happened to grow the pool.
   */
  @Nullable ReplaySite ofEvent(ExpectedBalance path, CallStack stack) {
    return ofEvents.computeIfAbsent(new StackKey(path, stack), this::newStack).orElse(null);
  }

  Stream<ReplaySite> ofEvents() {
    return ofEvents.values().stream().flatMap(Optional::stream);
  }

  void forgetEvents() {
    ofEvents.clear();
  }

  Collection<ReplaySite> ofLedger(ExpectedBalance path) {
    return ofLedger.getOrDefault(path, Map.of()).values();
  }

  long checkpoints() {
    return checkpoints;
  }

  Site siteOf(ExpectedBalance path, CallStack stack) {
    return new Site(
        path.counters.path.name, path.counters.space.name(), stack, stack.library(), null, own);
  }

  private void notePeaks() {
    tree.spaces.forEach(space -> peaks.put(space, space.peaks));
  }

  private SiteRow newRow(RowKey key) {
    Site site =
        new Site(
            key.path.counters.path.name,
            key.path.counters.space.name(),
            stack(key.stack),
            key.library == 0 ? null : tree.library(key.library),
            names.stacks().get(key.lastSeen),
            own);
    return new SiteRow(
        ofLedger
            .computeIfAbsent(key.path, unused -> new LinkedHashMap<>())
            .computeIfAbsent(site, unused -> new ReplaySite(site, key.path, null)));
  }

  private Optional<ReplaySite> newStack(StackKey key) {
    PathSpaceCounters counters = key.path.counters;
    for (String pool : counters.space.name().equals("host") ? pools : Set.<String>of()) {
      if (key.stack.frames().stream().anyMatch(frame -> KnownLibraries.allocatesFor(pool, frame))) {
        return Optional.empty();
      }
    }
    PathSpaceCounters frame = tree.counters(tree.frame(counters.path, key.stack), counters.space);
    return Optional.of(new ReplaySite(siteOf(key.path, key.stack), key.path, frame));
  }

  private CallStack stack(int id) {
    return names.stacks().getOrDefault(id, CallStack.NONE);
  }
}
