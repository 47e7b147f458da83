package io.memtrace.analyzer.analysis;

import io.memtrace.analyzer.trace.Detail;
import io.memtrace.analyzer.trace.Event;
import io.memtrace.analyzer.trace.EventKind;
import io.memtrace.analyzer.trace.EventSink;
import io.memtrace.analyzer.trace.EventSource;
import io.memtrace.analyzer.trace.Field;
import io.memtrace.analyzer.trace.Gauge;
import io.memtrace.analyzer.trace.Probed;
import io.memtrace.analyzer.trace.Progress;
import io.memtrace.analyzer.trace.Stretch;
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
public final class Analysis implements EventSink {
  private enum Phase {
    BEFORE,
    INSIDE,
    AFTER
  }

  /** What is fixed when the window closes. */
  private record Outcome(
      Summary summary, boolean light, long failures, List<FailedAllocation> failed, int unnamed) {}

  /**
   * Not a switch: the JIT would compile all cases as one method, anew for each rare event. The
   * frequent ones are classes, since it compiles a lambda and the method behind it one each.
   */
  private interface Handler {
    void handle(Event event);
  }

  private final EventSource trace;
  private final Stretch window;
  private final Listener subscriber;
  private final Tree tree;
  private final OpenBlocks blocks;
  private final Failures failures = new Failures();
  private final Holdings holdings;
  private final Coverage coverage;
  private final Audit audit;

  private final Handler[] handlers =
      Stream.of(EventKind.values()).map(this::handlerOf).toArray(Handler[]::new);

  private Phase phase = Phase.BEFORE;
  private Listener listener = Listeners.NONE;
  private boolean awaitsOpening;
  private long firstNumber = Long.MAX_VALUE;
  private boolean initialKnown;
  private boolean sawAllocation;
  private long misused;
  private @Nullable PathNode firstMisused;
  private @Nullable Outcome outcome;

  private Analysis(EventSource trace, Stretch window, Listener subscriber) {
    this.trace = trace;
    this.window = window;
    this.subscriber = subscriber;
    tree = new Tree(trace.names());
    blocks = new OpenBlocks(tree);
    holdings = new Holdings(tree, blocks, failures);
    coverage = new Coverage(trace, window);
    audit = new Audit(tree, holdings, failures, coverage);
    awaitsOpening = trace.extent().opensWithCheckpoint();
  }

  /**
   * Computes a process's figures.
   *
   * @param window a part of the trace's time, or all of it
   * @param stacks whether to continue each path with the allocating call stack
   */
  public static ProcessFigures run(
      EventSource trace,
      Stretch window,
      boolean stacks,
      List<Listener> listeners,
      Progress progress) {
    Analysis analysis = new Analysis(trace, window, Listeners.of(listeners));
    Set<Detail> details = stacks ? EnumSet.of(Detail.STACKS) : EnumSet.noneOf(Detail.class);
    details.addAll(analysis.subscriber.details());
    trace.replay(analysis, details, progress);
    return analysis.finish();
  }

  @Override
  public void event(Event event) {
    if (phase == Phase.BEFORE && !awaitsOpening && event.time() >= window.from()) {
      firstNumber = event.number();
      boolean noneBefore =
          trace.extent().fromStart() && window.from() <= trace.extent().span().from();
      blocks.followFrom(noneBefore ? Long.MIN_VALUE : firstNumber);
      open();
    }
    if (phase == Phase.INSIDE && event.time() > window.to()) {
      close();
    }
    audit.watch(event);
    handlers[event.kind().ordinal()].handle(event);
  }

  @Override
  public void missing(long count, Stretch when, boolean inFlight) {
    if (audit.missing(count, when, inFlight)) {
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
    if (audit.take(event, listener)) {
      awaitsOpening = false;
      listener.balanced(event.time());
    }
  }

  private final class Begin implements Handler {
    @Override
    public void handle(Event event) {
      PathNode path = tree.path(event.path());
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
      long used = Probed.DEVICE_USED_AFTER.at(event);
      if (used >= 0) {
        listener.deviceRead(Gauge.ofDevice(event.get(Field.DEVICE), event.time(), used));
      }
      listener.blockEnded(block);
    }
  }

  private final class Allocate implements Handler {
    @Override
    public void handle(Event event) {
      Account account = tree.account(event.path(), event.space());
      Cell holder = holdings.allocate(event, account);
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
      Account site = tree.account(event.path(), event.space());
      Account owner = tree.account((int) event.get(Field.OWNER_PATH), event.space());
      Cell holder = holdings.free(event, site, owner);
      if (phase == Phase.INSIDE) {
        blocks.free(event.block(), event.get(Field.OWNER_BLOCK), holder.space, event.bytes());
        listener.freed(event, site.cell.path, holder.path, holder.space);
      }
    }
  }

  private void copy(Event event) {
    PathNode path = tree.path(event.path());
    Direction direction = Direction.ofCode((int) event.get(Field.DIRECTION));
    path.expectedCopies.add(direction, 1, event.bytes());
    path.addCopies(direction, 1, event.bytes());
    if (phase == Phase.INSIDE) {
      blocks.copy(event.block(), direction, event.bytes());
      listener.copied(event, path, direction);
    }
  }

  private void failToAllocate(Event event) {
    Account account = tree.account(event.path(), event.space());
    account.failedAllocations++;
    if (phase == Phase.INSIDE) {
      failures.add(event.time(), account.cell.path, account.cell.space, event.bytes());
      listener.allocationFailed(event.time(), account.cell.space);
    }
  }

  private void failToFree(Event event) {
    Account owner = tree.account((int) event.get(Field.OWNER_PATH), event.space());
    owner.failedFrees++;
    owner.cell.space.complete = false;
  }

  private void open() {
    phase = Phase.INSIDE;
    initialKnown = audit.baselineKnown();
    tree.paths().forEach(PathNode::restart);
    for (Space space : tree.spaces()) {
      space.cells.forEach(Cell::restart);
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
    boolean light = coverage.isLightSoFar() && !sawAllocation;
    outcome =
        new Outcome(
            new Summary(tree, !light, initialKnown),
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
    audit.endCheckpoint(trace.extent().span().to());
    coverage.finish();
    Outcome closed = Objects.requireNonNull(outcome);
    Warnings warnings = new Warnings();
    warnings.addInput(trace);
    if (!initialKnown) {
      warnings.addNoOpening(trace, audit.first());
    }
    warnings.addLostReports(coverage.lostReports());
    coverage.losses().forEach(warnings::addLoss);
    warnings.addUnnamed(closed.unnamed);
    Stretch lightTime = coverage.light();
    if (lightTime != null || closed.light) {
      warnings.addLight(closed.light ? null : lightTime);
    }
    warnings.addContradictions(blocks.contradictions());
    warnings.addFailures(closed.failures, !closed.failed.isEmpty());
    warnings.addIncomplete(closed.summary.spaces);
    warnings.addLimits(trace);
    if (firstMisused != null) {
      warnings.addMisuse(misused, firstMisused);
    }
    return new ProcessFigures(
        trace,
        window,
        window.from() > trace.extent().span().from() || window.to() < trace.extent().span().to(),
        closed.light,
        warnings.list(),
        Gap.of(coverage, window, closed.light),
        closed.summary.spaces,
        closed.summary.copies,
        closed.summary.paths,
        closed.failures,
        closed.failed);
  }
}
