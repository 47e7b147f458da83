package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Detail;
import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.EventKind;
import io.memtrace.analyzer.trace.EventSink;
import io.memtrace.analyzer.trace.EventSource;
import io.memtrace.analyzer.trace.Field;
import io.memtrace.analyzer.trace.Gauge;
import io.memtrace.analyzer.trace.Progress;
import io.memtrace.analyzer.trace.RawReading;
import io.memtrace.analyzer.trace.TimeRange;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One replay of one process.
 *
 * <p>Who holds what is followed through the whole trace, so that the window starts with the right
 * balances and a loss inside it is noticed by the checkpoint after it. Figures, blocks and
 * listeners see the window only. It opens once the first checkpoint is complete.
 */
public final class Replay implements EventSink {
  private enum Phase {
    BEFORE,
    INSIDE,
    AFTER
  }

  /** What is fixed when the window closes. */
  private record Outcome(
      FigureRollup summary,
      boolean light,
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
  private final ReplayTree tree;
  private final OpenBlocks blocks;
  private final FailureLog failures = new FailureLog();
  private final LiveBytesReplay holdings;
  private final LossTracker losses;
  private final BalanceReconciler reconciler;

  private final Handler[] handlers =
      Stream.of(EventKind.values()).map(this::handlerOf).toArray(Handler[]::new);

  private Phase phase = Phase.BEFORE;
  private Listener listener = Listeners.NONE;
  private boolean awaitsOpening;
  private long firstNumber = Long.MAX_VALUE;
  private boolean initialKnown;
  private boolean sawAllocation;
  private long misused;
  private @Nullable ScopePath firstMisused;
  private @Nullable Outcome outcome;

  private Replay(EventSource source, TimeRange window, Listener subscriber) {
    this.source = source;
    this.window = window;
    this.subscriber = subscriber;
    tree = new ReplayTree(source.names());
    blocks = new OpenBlocks(tree);
    holdings = new LiveBytesReplay(tree, blocks, failures);
    losses = new LossTracker(source, window);
    reconciler = new BalanceReconciler(tree, holdings, failures, losses);
    awaitsOpening = source.extent().opensWithCheckpoint();
  }

  /**
   * Computes a process's figures.
   *
   * @param window a part of the trace's time, or all of it
   * @param stacks whether to continue each path with the allocating call stack
   */
  public static ProcessFigures run(
      EventSource source,
      TimeRange window,
      boolean stacks,
      List<Listener> listeners,
      Progress progress) {
    Replay analysis = new Replay(source, window, Listeners.of(listeners));
    Set<Detail> details = stacks ? EnumSet.of(Detail.STACKS) : EnumSet.noneOf(Detail.class);
    details.addAll(analysis.subscriber.details());
    source.replay(analysis, details, progress);
    return analysis.finish();
  }

  @Override
  public void event(Event event) {
    if (phase == Phase.BEFORE && !awaitsOpening && event.time() >= window.from()) {
      firstNumber = event.number();
      boolean noneBefore =
          source.extent().fromStart() && window.from() <= source.extent().span().from();
      blocks.followFrom(noneBefore ? Long.MIN_VALUE : firstNumber);
      open();
    }
    if (phase == Phase.INSIDE && event.time() > window.to()) {
      close();
    }
    reconciler.watch(event);
    handlers[event.kind().ordinal()].handle(event);
  }

  @Override
  public void missing(long count, TimeRange when, boolean inFlight) {
    if (reconciler.missing(count, when, inFlight)) {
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
      case CHECKPOINT, BALANCE, PATH_BALANCE -> this::check;
    };
  }

  private void check(Event event) {
    if (reconciler.take(event, listener)) {
      awaitsOpening = false;
      listener.balanced(event.time());
    }
  }

  private final class Begin implements Handler {
    @Override
    public void handle(Event event) {
      ScopePath path = tree.path(event.path());
      path.expectedCalls++;
      path.calls++;
      if (phase == Phase.INSIDE) {
        listener.blockBegan(blocks.begin(event, path));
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
      Block block =
          blocks.end(event, tree.path(event.path()), window.from(), firstNumber, mayHaveRaced);
      if (block == null) {
        return;
      }
      if (event.is(Field.MISUSED) && misused++ == 0) {
        firstMisused = block.path();
      }
      long used = RawReading.DEVICE_USED_AFTER.at(event);
      if (used >= 0) {
        listener.deviceRead(Gauge.ofDevice(event.get(Field.DEVICE), event.time(), used));
      }
      listener.blockEnded(block);
    }
  }

  private final class Allocate implements Handler {
    @Override
    public void handle(Event event) {
      ExpectedBalance account = tree.account(event.path(), event.space());
      PathSpaceCounters holder = holdings.allocate(event, account);
      if (phase == Phase.INSIDE) {
        sawAllocation = true;
        blocks.allocate(event.block(), holder.space, event.bytes());
        listener.allocated(event, account.cell.path, holder.path, holder.space);
      }
    }
  }

  private final class Free implements Handler {
    @Override
    public void handle(Event event) {
      ExpectedBalance site = tree.account(event.path(), event.space());
      ExpectedBalance owner = tree.account((int) event.get(Field.OWNER_PATH), event.space());
      PathSpaceCounters holder = holdings.free(event, site, owner);
      if (phase == Phase.INSIDE) {
        blocks.free(event.block(), event.get(Field.OWNER_BLOCK), holder.space, event.bytes());
        listener.freed(event, site.cell.path, holder.path, holder.space);
      }
    }
  }

  private void copy(Event event) {
    ScopePath path = tree.path(event.path());
    Direction direction = Direction.ofCode((int) event.get(Field.DIRECTION));
    path.expectedCopies.add(direction, 1, event.bytes());
    path.addCopies(direction, 1, event.bytes());
    if (phase == Phase.INSIDE) {
      blocks.copy(event.block(), direction, event.bytes());
      listener.copied(event, path, direction);
    }
  }

  private void failToAllocate(Event event) {
    ExpectedBalance account = tree.account(event.path(), event.space());
    account.failedAllocations++;
    if (phase == Phase.INSIDE) {
      failures.add(event.time(), account.cell.path, account.cell.space, event.bytes());
      listener.allocationFailed(event.time(), account.cell.space);
    }
  }

  private void failToFree(Event event) {
    ExpectedBalance owner = tree.account((int) event.get(Field.OWNER_PATH), event.space());
    owner.failedFrees++;
    owner.cell.space.complete = false;
  }

  private void open() {
    phase = Phase.INSIDE;
    initialKnown = reconciler.baselineKnown();
    tree.paths().forEach(ScopePath::restart);
    for (LiveSpace space : tree.spaces()) {
      space.cells.forEach(PathSpaceCounters::restart);
      space.newPeak(window.from());
    }
    failures.restart();
    listener = subscriber;
    listener.started(window.from(), holdings.held());
  }

  private void close() {
    phase = Phase.AFTER;
    blocks.abandon(window).forEach(listener::blockEnded);
    listener.finished(window.to());
    listener = Listeners.NONE;
    boolean light = losses.isLightSoFar() && !sawAllocation;
    outcome =
        new Outcome(
            new FigureRollup(tree, !light, initialKnown),
            light,
            failures.total(),
            failures.kept(),
            tree.unnamed());
  }

  private ProcessFigures finish() {
    if (phase == Phase.BEFORE) {
      open();
    }
    if (phase == Phase.INSIDE) {
      close();
    }
    reconciler.endCheckpoint(source.extent().span().to());
    losses.finish();
    Outcome closed = Objects.requireNonNull(outcome);
    WarningMessages warnings = new WarningMessages();
    warnings.addInput(source);
    if (!initialKnown) {
      warnings.addNoOpening(source, reconciler.first());
    }
    warnings.addLostReports(losses.lostReports());
    losses.losses().forEach(warnings::addLoss);
    warnings.addUnnamed(closed.unnamed);
    TimeRange lightTime = losses.light();
    if (lightTime != null || closed.light) {
      warnings.addLight(closed.light ? null : lightTime);
    }
    warnings.addContradictions(blocks.contradictions());
    warnings.addFailures(closed.failures, !closed.failed.isEmpty());
    warnings.addIncomplete(closed.summary.spaces);
    warnings.addLimits(source);
    if (firstMisused != null) {
      warnings.addMisuse(misused, firstMisused);
    }
    return new ProcessFigures(
        source,
        window,
        window.from() > source.extent().span().from() || window.to() < source.extent().span().to(),
        closed.light,
        warnings.list(),
        Gap.of(losses, window, closed.light),
        closed.summary.spaces,
        closed.summary.copies,
        closed.summary.paths,
        closed.failures,
        closed.failed);
  }
}
