package io.memtrace.analyzer.why;

import io.memtrace.analyzer.model.Ending;
import io.memtrace.analyzer.model.ResidentSample;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.Warning;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What grew in one process, who holds it and what to do. It is an immutable value, and holds
 * nothing of the input.
 *
 * @param started when the JVM started, in nanoseconds since the epoch
 * @param ended null if that cannot be told
 * @param resident null if it was never read
 * @param limit the container's
 * @param nanosToLimit from the end of the span, if resident size grows steadily towards the limit
 * @param findings those that grew, by their growth, and then the other large ones, by their size
 * @param samples some hundred readings at most
 * @param notes what limits the answer
 * @param nextStep a sentence that ends in the command which would tell more, if there is one
 */
public record Explanation(
    ProcessId id,
    TimeRange span,
    OptionalLong started,
    @Nullable Ending ended,
    @Nullable Resident resident,
    OptionalLong limit,
    OptionalLong nanosToLimit,
    List<Finding> findings,
    List<ResidentSample> samples,
    List<Warning> warnings,
    List<String> notes,
    @Nullable String nextStep) {
  /** In less time than this, warm-up and a cache that fills can look like a leak. */
  public static final long SHORT_NANOS = 60_000_000_000L;

  /** The command that brings the agent to a process which no longer runs. */
  public static final String RUN = "memtrace run -- java ...";

  /** Growth from this size on deserves advice, whatever its trend. */
  public static final long LARGE_BYTES = 32 << 20;

  private static final int MOST_GROWN = 5;
  private static final int MOST_OTHERS = 3;

  /** The first and the last reading of the resident size, and the highest that it was. */
  public record Resident(long first, long last, long peak) implements Serializable {}

  /** Whether anything grows steadily. */
  public boolean growing() {
    return findings.stream().anyMatch(Finding::growing);
  }

  /** Whether the input said nothing at all of this process's memory. */
  public boolean isEmpty() {
    return resident == null
        && limit.isEmpty()
        && findings.isEmpty()
        && notes.isEmpty()
        && warnings.stream().noneMatch(warning -> warning.code() == Warning.Code.NO_FREES);
  }

  /** A few sentences: what resident size did, how it ended, and whether that is a leak. */
  public String headline() {
    return new Headline(this).toString();
  }

  /** The findings that a person should see first, in their order. */
  public List<Finding> leading() {
    long growth = findings.stream().filter(Finding::hasGrown).mapToLong(Finding::grew).sum();
    long whole = findings.stream().mapToLong(Finding::now).sum();
    List<Finding> largest =
        findings.stream()
            .filter(each -> each.hasGrown() && each.grew() >= growth / 25)
            .limit(MOST_GROWN)
            .toList();
    Stream<Finding> grown =
        findings.stream()
            .filter(each -> each.hasGrown() && (largest.contains(each) || each.growing()))
            .limit(2L * MOST_GROWN);
    Stream<Finding> others =
        findings.stream().filter(each -> !each.hasGrown() && each.now() >= whole / 10);
    return Stream.concat(grown, others.limit(MOST_OTHERS)).toList();
  }

  /** Whether a finding's advice is worth a reader's time. That of warm-up is not. */
  public boolean callsForAction(Finding finding) {
    boolean inTrouble = ended == Ending.ABRUPTLY || isNearLimit();
    boolean mostlyUnknown =
        finding.cause() == Cause.UNEXPLAINED
            && resident != null
            && finding.now() > Math.max(resident.last() / 2, 4 * LARGE_BYTES);
    return isSuspect(finding)
        || mostlyUnknown
        || (findings.stream().noneMatch(Explanation::isSuspect)
            && (inTrouble || (ended == Ending.RUNNING && finding.now() >= 4 * LARGE_BYTES))
            && finding.equals(
                findings.stream().max(Comparator.comparing(Finding::now)).orElseThrow()));
  }

  private static boolean isSuspect(Finding finding) {
    return finding.grew() >= LARGE_BYTES || (finding.hasGrown() && finding.trend().rises());
  }

  private boolean isNearLimit() {
    return resident != null && resident.peak() >= 0.8 * limit.orElse(Long.MAX_VALUE);
  }

  /** The same, of a process that is known to run still. Its commands can be run as they stand. */
  public Explanation running() {
    String pid = " " + id.pid().orElseThrow() + " ";
    boolean isShort = span.nanos() < SHORT_NANOS;
    String load =
        nextStep == null ? null : nextStep.replace(RUN, "memtrace attach" + pid + "--load");
    String longer = "To tell a slow leak from warm-up: memtrace why" + pid + "--duration 10m";
    return new Explanation(
        id,
        span,
        started,
        Ending.RUNNING,
        resident,
        limit,
        nanosToLimit,
        findings.stream()
            .map(each -> each.withAdvice(each.advice().replace(" PID ", pid)))
            .toList(),
        samples,
        warnings,
        notes,
        load == null && isShort ? longer : load);
  }
}
