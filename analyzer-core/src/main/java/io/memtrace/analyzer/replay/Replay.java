package io.memtrace.analyzer.replay;

import io.memtrace.analyzer.event.Detail;
import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventKind;
import io.memtrace.analyzer.event.EventSink;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Field;
import io.memtrace.analyzer.event.Gauge;
import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.exactness.Faults;
import io.memtrace.analyzer.exactness.LossTracker;
import io.memtrace.analyzer.exactness.WarningMessages;
import io.memtrace.analyzer.footprint.FootprintBuilder;
import io.memtrace.analyzer.listener.HeldAtSite;
import io.memtrace.analyzer.listener.Listener;
import io.memtrace.analyzer.model.Direction;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.model.Reading;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.Block;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.Fidelity;
import io.memtrace.analyzer.result.Gap;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessFigures.Reach;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.SiteFigures;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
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
  private enum Phase {
    BEFORE,
    INSIDE,
    AFTER
  }

  /** What is fixed when the window closes. */
  private record Outcome(
      FigureRollup figures,
      List<SiteFigures> sites,
      Fidelity fidelity,
      Map<String, Faults> faults,
      long failures,
      List<FailedAllocation> failed,
      int unnamed) {}

  /**
   * Not a switch: the JIT would compile all cases as one method, anew for each rare event. The
   * frequent ones are classes, since it compiles a lambda and the method behind it one each.
   */
  private interface Handler {
    void handle(Event event);
  }

  private final EventSource source;
  private final TimeRange window;
  private final Listener subscriber;
  private final boolean stacks;
  private final OwnCode own;
  private final boolean tellsBlocks;
  private final ReplayTree tree;
  private final OpenBlocks blocks;
  private final FailureLog failures = new FailureLog();
  private final SiteReplay sites;
  private final LiveBytesReplay liveBytes;
  private final LossTracker losses;
  private final BalanceReconciler reconciler;
  private final TotalsReplay totals;
  private final FootprintBuilder footprint;
  private final Handler[] handlers =
      Stream.of(EventKind.values()).map(this::handlerOf).toArray(Handler[]::new);

  private Phase phase = Phase.BEFORE;

  private boolean awaitsOpening;
  private boolean beforeMain;
  private Reach reach;
  private long firstNumber = Long.MAX_VALUE;
  private boolean knowsInitial;
  private boolean sawAllocation;
  private long misused;
  private @Nullable ScopePath firstMisused;
  private @Nullable Outcome outcome;

  private Replay(
      EventSource source,
      TimeRange window,
      boolean stacks,
      FrameOptions frames,
      Listener subscriber) {
    this.stacks = stacks;
    own = frames.own();
    this.source = source;
    this.window = window;
    footprint = new FootprintBuilder(source, window);
    this.subscriber = subscriber;
    tellsBlocks = subscriber.details().contains(Detail.BLOCKS);
    tree = new ReplayTree(source.names(), frames.lines());
    sites = new SiteReplay(tree, source.names(), own);
    blocks = new OpenBlocks(tree);
    liveBytes = new LiveBytesReplay(tree, blocks, sites, failures, this::tell);
    losses = new LossTracker(source, window);
    reconciler = new BalanceReconciler(tree, liveBytes, failures, losses);
    totals = new TotalsReplay(tree, liveBytes, failures, this::tell);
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
      Listener listener,
      Progress progress) {
    Replay replay = new Replay(source, window, stacks, frames, listener);
    Set<Detail> details = stacks ? EnumSet.of(Detail.STACKS) : EnumSet.noneOf(Detail.class);
    details.addAll(listener.details());
    source.replay(replay, details, progress);
    return replay.finish(id);
  }

  @Override
  public void event(Event event) {
    if (phase == Phase.BEFORE && !awaitsOpening && event.time() >= window.from()) {
      firstNumber = event.number();
      boolean noneBefore = reach.hasFirstReport() && window.from() <= source.extent().span().from();
      blocks.firstFollowed = noneBefore ? Long.MIN_VALUE : firstNumber;
      open();
    }
    if (phase == Phase.INSIDE && event.time() > window.to()) {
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
    return switch (kind) {
      case SCOPE_BEGIN -> new Begin();
      case SCOPE_END -> new End();
      case ALLOCATION -> new Allocate();
      case FREE -> new Free();
      case COPY -> this::copy;
      case ALLOCATION_FAILED -> this::failToAllocate;
      case FREE_FAILED -> this::failToFree;
      case CHECKPOINT, BALANCE, PATH_BALANCE, LIBRARY_BALANCE, SPACE_BALANCE, SITE_BALANCE ->
          this::check;
    };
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
      tell(listener -> listener.sitesBalanced(event.time(), changes));
    }
    if (losses.completesCheckpoint(event)) {
      if (awaitsOpening && reach == Reach.LATER) {
        reach = Opening.reachOf(tree, beforeMain);
      }
      awaitsOpening = false;
      tell(listener -> listener.balanced(event.time()));
    }
  }

  private final class Begin implements Handler {
    @Override
    public void handle(Event event) {
      ReplayPath path = tree.path(event.path());
      path.expectedCalls++;
      path.calls++;
      if (phase == Phase.INSIDE) {
        blocks.begin(event, path);
        subscriber.blockBegan(event);
      }
    }
  }

  private final class End implements Handler {
    @Override
    public void handle(Event event) {
      if (phase != Phase.INSIDE) {
        return;
      }
      boolean mayHaveRaced = misused > 0 || event.is(Field.MISUSED);
      ReplayBlock block =
          blocks.end(event, tree.path(event.path()), window.from(), firstNumber, mayHaveRaced);
      if (block == null) {
        return;
      }
      if (event.is(Field.MISUSED) && misused++ == 0) {
        firstMisused = block.path.name;
      }
      if (block.readings != null && block.readings.has(Reading.GPU_USAGE)) {
        long used = block.readings.orZero(Reading.GPU_USAGE);
        Gauge usage = Gauge.ofDevice(event.get(Field.DEVICE), event.time(), used);
        tell(listener -> listener.deviceRead(usage));
      }
      tellEnd(block, event.time());
    }
  }

  private final class Allocate implements Handler {
    @Override
    public void handle(Event event) {
      ExpectedBalance expected = tree.expected(event.path(), event.space());
      PathSpaceCounters holder = liveBytes.allocate(event, expected);
      if (phase == Phase.INSIDE) {
        sawAllocation = true;
        blocks.allocate(event.block(), holder.space, event.bytes());
        tellChange(event, expected, holder);
      }
    }
  }

  private final class Free implements Handler {
    @Override
    public void handle(Event event) {
      ExpectedBalance site = tree.expected(event.path(), event.space());
      PathSpaceCounters holder = liveBytes.free(event, site, ownerOf(event));
      if (phase == Phase.INSIDE) {
        blocks.free(event.block(), event.get(Field.OWNER_BLOCK), holder.space, event.bytes());
        tellChange(event, site, holder);
      }
    }
  }

  private void copy(Event event) {
    ReplayPath path = tree.path(event.path());
    int direction = (int) event.get(Field.DIRECTION);
    path.expectedCopies = CopyCounters.add(path.expectedCopies, direction, 1, event.bytes());
    path.copies = CopyCounters.add(path.copies, direction, 1, event.bytes());
    if (phase == Phase.INSIDE) {
      blocks.copy(event.block(), direction, event.bytes());
      tell(listener -> listener.copied(event, path.name, Direction.ALL.get(direction)));
    }
  }

  private void failToAllocate(Event event) {
    ExpectedBalance expected = tree.expected(event.path(), event.space());
    expected.failedAllocations += expected.counters.space.info.totalsOnly() ? 0 : 1;
    if (phase == Phase.INSIDE) {
      failures.add(
          event.time(),
          expected.counters.path,
          expected.counters.space,
          event.bytes(),
          new FailureHolders(sites, totals::latestLive));
      tell(listener -> listener.allocationFailed(event.time(), expected.counters.space));
    }
  }

  private void failToFree(Event event) {
    ExpectedBalance owner = ownerOf(event);
    owner.failedFrees++;
    owner.counters.space.complete = false;
  }

  private ExpectedBalance ownerOf(Event free) {
    return tree.expected((int) free.get(Field.OWNER_PATH), free.space());
  }

  private void tellChange(Event event, ExpectedBalance site, PathSpaceCounters holder) {
    footprint.changed(event, site.counters.path.name, holder.path.name, holder.space);
    subscriber.changed(event, site.counters.path.name, holder.path.name, holder.space);
  }

  private void tellEnd(ReplayBlock block, long time) {
    if (tellsBlocks) {
      Block result = block.result(time);
      tell(listener -> listener.blockEnded(result));
    }
  }

  private void tell(Consumer<Listener> news) {
    if (phase == Phase.INSIDE) {
      news.accept(footprint);
      news.accept(subscriber);
    }
  }

  /** All that was counted so far is forgotten, and what is live stays live. */
  private void open() {
    phase = Phase.INSIDE;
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

    tell(listener -> listener.started(window.from(), liveBytes.held()));
    List<HeldAtSite> atSites = sites.restart();
    tell(listener -> listener.sitesStarted(atSites));
  }

  private Outcome close() {
    blocks.abandon(window).forEach(block -> tellEnd(block, window.to()));
    tell(listener -> listener.finished(window.to()));
    phase = Phase.AFTER;

    Fidelity fidelity =
        new Fidelity(
            losses.isLightSoFar() && !sawAllocation,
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
    if (phase == Phase.BEFORE) {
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
    if (firstMisused != null) {
      warnings.addMisuse(misused, firstMisused);
    }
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
