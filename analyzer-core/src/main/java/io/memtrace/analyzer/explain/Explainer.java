package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.leaks.Movement;
import io.memtrace.analyzer.leaks.Trend;
import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Explanation;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Makes the explanation of one process. */
public final class Explainer {
  /** A recording that begins this soon after its JVM holds that JVM's start-up. */
  private static final long START_NANOS = 10_000_000_000L;

  private static final Set<Cause> WARMS_UP =
      EnumSet.of(
          Cause.JAVA_HEAP,
          Cause.METASPACE,
          Cause.CODE_CACHE,
          Cause.JVM_OTHER,
          Cause.MALLOC_KEPT,
          Cause.UNEXPLAINED);

  private static final Comparator<Finding> ORDER =
      Comparator.comparing(Finding::hasGrown)
          .thenComparingLong(each -> each.hasGrown() ? each.grew() : each.now())
          .reversed()
          .thenComparing(Finding::what);

  private final EventSource source;
  private final ProcessFigures process;
  private final TimeRange window;
  private final Observed observed;
  private final boolean tracked;

  private Explainer(EventSource source, ProcessFigures process) {
    this.source = source;
    this.process = process;
    this.window = process.span();
    this.observed = new Observed(window);
    this.tracked = !process.spaces().isEmpty() || source.extent().opensWithCheckpoint();
    source.observations(observed);
  }

  /** {@code leaks} and {@code levels} come from one replay of the source. */
  public static Explanation explain(EventSource source, Leaks leaks, SpaceLevels levels) {
    Explainer explainer = new Explainer(source, leaks.process());
    return explainer.explain(new Attributor(explainer.observed, leaks, levels));
  }

  private Explanation explain(Attributor attributor) {
    boolean fromStart = holdsStartUp();
    List<Finding> findings =
        attributor.findings(fromStart).stream()
            .filter(each -> each.now() >= Finding.LEAST_BYTES)
            .sorted(ORDER)
            .toList();
    long limit = observed.level(Quantity.CONTAINER_LIMIT).last();
    Explanation.Resident resident = resident(fromStart);
    Series start = observed.level(Quantity.JVM_START);
    return new Explanation(
        process.id(),
        window,
        start.isEmpty() ? OptionalLong.empty() : OptionalLong.of(start.last()),
        ending(),
        resident,
        limit > 0 ? OptionalLong.of(limit) : OptionalLong.empty(),
        resident == null || limit <= 0 ? OptionalLong.empty() : nanosTo(limit, resident, findings),
        findings,
        observed.samples(),
        warnings(),
        notes(fromStart, findings),
        nextStep());
  }

  private boolean holdsStartUp() {
    Series start = observed.level(Quantity.JVM_START);
    return start.isEmpty()
        ? process.reach().hasFirstReport()
            && window.from() - source.extent().span().from() < START_NANOS
        : window.from() - start.last() < START_NANOS;
  }

  /** Breakdowns can be rarer than plain readings, so each end is whichever is nearest to it. */
  private Explanation.@Nullable Resident resident(boolean fromStart) {
    Series plain = observed.level(Quantity.RESIDENT);
    long[] times =
        LongStream.concat(LongStream.of(plain.times()), LongStream.of(observed.brokenDown.times()))
            .sorted()
            .toArray();
    return times.length == 0
        ? null
        : new Explanation.Resident(
            reading(times[0]), reading(times[times.length - 1]), observed.peak(fromStart));
  }

  private long reading(long time) {
    boolean brokenDown = LongStream.of(observed.brokenDown.times()).anyMatch(each -> each == time);
    return (brokenDown ? observed.brokenDown : observed.level(Quantity.RESIDENT)).at(time);
  }

  private OptionalLong nanosTo(long limit, Explanation.Resident resident, List<Finding> findings) {
    List<Finding> growing =
        findings.stream()
            .filter(each -> each.growing() && each.size().residentAtMost().isEmpty())
            .filter(each -> each.cause() != Cause.MAPPED && each.cause() != Cause.DEVICE)
            .toList();
    Series charged = observed.charged();
    Movement whole = charged.movement();
    double perSecond =
        whole.trend() == Trend.GROWING
            ? whole.bytesPerSecond().orElse(0)
            : growing.stream().mapToDouble(each -> each.bytesPerSecond().orElse(0)).sum();
    long room = limit - charged.last();
    return growing.isEmpty() || perSecond <= 0 || room <= 0 || resident.last() <= resident.first()
        ? OptionalLong.empty()
        : OptionalLong.of(Math.round(1e9 * room / perSecond));
  }

  /** A JVM that is halted says that it shuts down too, but leaves its last chunk unfinished. */
  private @Nullable Ending ending() {
    if (window.to() < source.extent().span().to()) {
      return null;
    }
    if (observed.crashed || source.extent().lastFlush().isPresent()) {
      return Ending.ABRUPTLY;
    }
    return observed.exited ? Ending.NORMALLY : null;
  }

  /** The others are about peaks and blocks, or repeat how it ended. */
  private List<Warning> warnings() {
    return process.warnings().stream()
        .filter(
            warning ->
                switch (warning.code()) {
                  case TOTALS_ONLY, UNFINISHED_CHUNK, SCOPE_MISUSE -> false;
                  case DAMAGED -> true;
                  default -> tracked;
                })
        .toList();
  }

  private List<String> notes(boolean fromStart, List<Finding> findings) {
    List<String> notes = new ArrayList<>();
    if (process.reach() == ProcessFigures.Reach.AGENT_CAME_LATE) {
      notes.add(ProcessFigures.BEGAN_LATE);
    }
    Series usage = observed.level(Quantity.CONTAINER_USAGE);
    if (!usage.isEmpty() && observed.resident().isEmpty()) {
      notes.add(
          "The container's use went from %s to %s, with its page cache and other processes."
              .formatted(Units.size(usage.first()), Units.size(usage.last())));
    }
    long mostHeap = observed.level(Quantity.MAX_HEAP).last();
    if (findings.isEmpty() && mostHeap > 0) {
      notes.add("The Java heap may grow to " + Units.size(mostHeap) + ".");
    }
    if (fromStart
        && !findings.isEmpty()
        && findings.get(0).hasGrown()
        && WARMS_UP.contains(findings.get(0).cause())) {
      notes.add(
          "This includes the JVM's start-up, in which its own memory always grows."
              + (window.nanos() > 3 * Explanation.SHORT_NANOS
                  ? " --from 1m leaves that out."
                  : ""));
    }
    return List.copyOf(notes);
  }

  private @Nullable String nextStep() {
    return process.fidelity().hasAgent()
        ? null
        : "To see native libraries and the code that holds the memory: " + Explanation.RUN;
  }
}
