package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.EventSink;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.exactness.Faults;
import io.memtrace.analyzer.exactness.LossTracker;
import io.memtrace.analyzer.exactness.WarningMessages;
import io.memtrace.analyzer.footprint.FootprintBuilder;
import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.Fidelity;
import io.memtrace.analyzer.result.Gap;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessFigures.Reach;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.SiteFigures;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One replay of one process, from its events to its figures.
 *
 * <p>Who holds what is followed through the whole recording, so that the window starts with the
 * right balances and a loss inside it is noticed by the checkpoint after it. Figures, blocks and
 * listeners see the window only. It opens once the first checkpoint is complete. So memory that was
 * allocated before the window and freed inside it counts in {@code initial} and in {@code freed},
 * and not in {@code allocated}.
 */
public final class Replay implements EventSink {
  /** What is fixed when the window closes. */
  private record Outcome(
      FigureRollup figures,
      List<SiteFigures> sites,
      Fidelity fidelity,
      Map<String, Faults> faults,
      long failures,
      List<FailedAllocation> failed,
      int unnamed) {}

  private final EventSource source;
  private final TimeRange window;
  private final Listeners listeners;
  private final boolean stacks;
  private final OwnCode own;
  private final ReplayTree tree;
  private final OpenBlocks blocks;
  private final FailureLog failures = new FailureLog();
  private final SiteReplay sites;
  private final LiveBytesReplay liveBytes;
  private final LossTracker losses;
  private final BalanceReconciler reconciler;
  private final TotalsReplay totals;
  private final FootprintBuilder footprint;
  private final PerCallReplay calls;

  /** By the ordinal of the kind. */
  private final Handler[] handlers;

  private boolean opened;
  private boolean awaitsOpening;
  private boolean beforeMain;
  private Reach reach;
  private boolean knowsInitial;
  private @Nullable Outcome outcome;

  private Replay(
      EventSource source,
      TimeRange window,
      boolean stacks,
      FrameOptions frames,
      List<Listener> subscribers) {
    this.stacks = stacks;
    own = frames.own();
    this.source = source;
    this.window = window;
    footprint = new FootprintBuilder(source, window);
    listeners = new Listeners(footprint, subscribers);
    tree = new ReplayTree(source.names(), frames.lines());
    sites = new SiteReplay(tree, source.names(), own);
    blocks = new OpenBlocks(tree, window);
    liveBytes = new LiveBytesReplay(tree, blocks, sites, failures, listeners);
    losses = new LossTracker(source, window);
    reconciler = new BalanceReconciler(tree, liveBytes, failures, losses);
    totals = new TotalsReplay(tree, liveBytes, failures, listeners);
    calls =
        new PerCallReplay(
            tree,
            blocks,
            liveBytes,
            failures,
            new FailureHolders(sites, totals::latestLive),
            listeners);
    handlers = Stream.of(EventKind.values()).map(this::handlerOf).toArray(Handler[]::new);
    awaitsOpening = source.extent().opensWithCheckpoint();
    reach = source.extent().fromStart() ? Reach.START : Reach.LATER;
  }

  /** Computes a process's figures. With {@code stacks}, call stacks continue the paths. */
  public static ProcessFigures run(
      ProcessId id,
      EventSource source,
      TimeRange window,
      boolean stacks,
      FrameOptions frames,
      List<Listener> listeners,
      Progress progress) {
    Replay replay = new Replay(source, window, stacks, frames, listeners);
    Set<Detail> details = replay.listeners.details();
    if (stacks) {
      details.add(Detail.STACKS);
    }
    source.replay(replay, details, progress);
    return replay.finish(id);
  }

  @Override
  public void event(Event event) {
    if (!opened && !awaitsOpening && event.time() >= window.from()) {
      boolean noneBefore = reach.hasFirstReport() && window.from() <= source.extent().span().from();
      blocks.followFrom(event.number(), noneBefore);
      open();
    }
    if (listeners.inWindow && event.time() > window.to()) {
      close();
    }
    losses.watch(event);
    handlers[event.kind().ordinal()].handle(event);
  }

  @Override
  public void missing(long count, TimeRange when, boolean inFlight) {
    if (losses.hole(count, when, inFlight)) {
      // The opening checkpoint may never be complete now.
      awaitsOpening = false;
    }
  }

  private Handler handlerOf(EventKind kind) {
    return kind.isPerCall() ? calls.handlerOf(kind) : Handler.of(this::check);
  }

  private void check(Event event) {
    failures.settle();
    switch (event.kind()) {
      case BALANCE -> reconciler.compareSpace(event);
      case SITE_BALANCE -> sites.take(event);
      case PATH_BALANCE -> reconciler.comparePath(event);
      case CHECKPOINT -> {
        beforeMain = event.is(Field.BEFORE_MAIN);
        reach = event.is(Field.LATE) ? Reach.AGENT_CAME_LATE : reach;
        losses.checkpointBegan(event, totals.isComplete());
      }
      default -> {}
    }
    if (totals.take(event)) {
      List<HeldAtSite> changes = sites.apply();
      listeners.tell(listener -> listener.sitesBalanced(event.time(), changes));
    }
    if (losses.completesCheckpoint(event)) {
      if (awaitsOpening && reach == Reach.LATER) {
        reach = Opening.reachOf(tree, beforeMain);
      }
      awaitsOpening = false;
      listeners.tell(listener -> listener.balanced(event.time()));
    }
  }

  /** All that was counted so far is forgotten, and what is live stays live. */
  private void open() {
    opened = true;
    listeners.inWindow = true;
    knowsInitial = losses.knowsBaseline();
    for (ReplayPath path : tree.paths) {
      path.calls = 0;
      path.copies = null;
    }
    for (ReplaySpace space : tree.spaces) {
      space.counters.forEach(PathSpaceCounters::restart);
      space.frames.restart();
      space.newPeak(window.from());
    }
    failures.restart();

    listeners.tell(listener -> listener.started(window.from(), liveBytes.held()));
    List<HeldAtSite> atSites = sites.restart();
    listeners.tell(listener -> listener.sitesStarted(atSites));
  }

  private Outcome close() {
    blocks.abandon().forEach(block -> listeners.blockEnded(block, window.to()));
    listeners.tell(listener -> listener.finished(window.to()));
    listeners.inWindow = false;

    Fidelity fidelity =
        new Fidelity(
            losses.isLightSoFar() && !calls.sawAllocation,
            knowsInitial,
            totals.spaces(true),
            totals.spaces(false),
            tree.spaces.stream()
                .filter(space -> space.info.lacksFrees())
                .map(ReplaySpace::name)
                .collect(Collectors.toUnmodifiableSet()));
    List<FailedAllocation> failed = failures.kept();
    List<SiteFigures> bySite = SiteRollup.of(tree, sites, stacks);
    outcome =
        new Outcome(
            new FigureRollup(tree, fidelity, liveBytes::forgetStacks),
            bySite,
            fidelity,
            totals.faults(),
            failures.total(),
            failed,
            tree.unnamed);
    return outcome;
  }

  private ProcessFigures finish(ProcessId id) {
    if (!opened) {
      open();
    }
    Outcome closed = outcome != null ? outcome : close();
    FigureRollup figures = closed.figures;
    TimeRange span = source.extent().span();
    WarningMessages warnings = new WarningMessages();
    List<Gap> gaps = losses.finish(closed.fidelity, closed.unnamed, warnings);
    warnings.addContradictions(blocks.contradictions);
    warnings.addFailures(closed.failures, !closed.failed.isEmpty());
    warnings.addIncomplete(figures.spaces);
    warnings.addFaults(closed.faults);
    warnings.addLimits(source.names().limitsReached());
    calls.warnOfMisuse(warnings);
    return new ProcessFigures(
        id,
        window,
        window.from() > span.from() || window.to() < span.to(),
        reach,
        closed.fidelity,
        warnings.list(),
        gaps,
        source.names().limitsReached(),
        List.copyOf(figures.spaces),
        figures.copies,
        figures.paths,
        closed.sites,
        own,
        closed.failures,
        closed.failed,
        footprint.build(figures.spaces, figures.paths, closed.fidelity.light(), gaps));
  }
}
