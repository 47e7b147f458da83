package io.memtrace.analyzer.exactness;

import io.memtrace.analyzer.event.Event;
import io.memtrace.analyzer.event.EventSource;
import io.memtrace.analyzer.event.Extent;
import io.memtrace.analyzer.input.Problem;
import io.memtrace.analyzer.model.ScopePath;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.result.Warning.Code;
import io.memtrace.analyzer.words.Times;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the warnings: what happened, how much, when, and what to do. */
public final class WarningMessages {
  private static final int PROBLEMS_NAMED = 3;

  private static final String LIMIT_OF_SITES = "sites";
  private static final Map<String, String> LIMITS =
      Map.of(
          "depth", "512 levels",
          "siblings", "1,024 labels under one parent",
          "paths", "32,768 paths",
          "label-bytes", "1 MiB of labels",
          "spaces", "256 spaces",
          "pairs", "65,536 pairs of path and space");

  private final List<Warning> warnings = new ArrayList<>();

  public List<Warning> list() {
    return List.copyOf(warnings);
  }

  void addInput(EventSource source) {
    warnings.addAll(source.warnings());
    List<Problem> damage = source.damage();
    if (!damage.isEmpty()) {
      add(
          Code.DAMAGED,
          "%s%s. All else was read. If this is a copy, copy it again.",
          damage.stream()
              .limit(PROBLEMS_NAMED)
              .map(Problem::toString)
              .collect(Collectors.joining("; ")),
          damage.size() > PROBLEMS_NAMED
              ? "; and " + (damage.size() - PROBLEMS_NAMED) + " more"
              : "");
    }
    if (!source.extent().unfinished().isEmpty()) {
      add(
          Code.UNFINISHED_CHUNK,
          "The JVM was killed, or still ran, while it wrote %s. All that reached the disk was read,"
              + " up to %s; about the last second may be missing. For a running JVM, take an exact"
              + " dump with: jcmd PID JFR.dump filename=FILE",
          source.extent().unfinished().get(0),
          Times.iso(source.extent().span().to()));
    }
  }

  /** {@code firstNumber} is that of the first event that is left, or -1. */
  void addNoOpening(Extent extent, long firstNumber, long firstTime) {
    long before = Math.max(0, (firstNumber & ((1L << Event.RANGE_BITS) - 1)) - 1);
    add(
        Code.EVENTS_MISSING,
        "The checkpoint that opens the recording is missing or incomplete, so what was held at the"
            + " start is not known.%s Live bytes are known from the next checkpoint, if there is"
            + " one. Record with disk=true, and keep all memtrace events.",
        firstNumber < 0 || extent.opensWithCheckpoint()
            ? ""
            : " The totals lack up to %s between %s and %s."
                .formatted(
                    Units.count(before, "event"),
                    Times.iso(extent.span().from()),
                    Times.iso(firstTime)));
  }

  /**
   * A checkpoint restores the ledger's figures, and those are wrong if the ledger missed a call.
   */
  void addLoss(Discrepancy.Cause cause, LossTracker.Loss loss, boolean reportsLost) {
    Discrepancy missing = loss.missing();
    String remedy =
        switch (cause) {
          case NO_CHUNK ->
              "No chunk covers that time. Pass all files of the recording, or keep one recording"
                  + " running throughout.";
          case DROPPED ->
              "JFR dropped them, or they were removed. Record with disk=true and a larger"
                  + " -XX:FlightRecorderOptions:memorysize, on a newer JDK, or with the light"
                  + " settings.";
          case UNWRITTEN ->
              "The library counted lost reports in that time, and these may be among them.";
          case TURNED_OFF ->
              "They were turned off meanwhile. Recordings of one JVM share their settings, so keep"
                  + " memtrace's events on in all of them.";
          case UNFLUSHED ->
              "They had not reached the disk when the JVM was killed. For figures"
                  + " without them, end the report earlier with --to.";
          case DAMAGED -> "The file is damaged there. If this is a copy, copy it again.";
          case UNCLOSED ->
              "The checkpoint that closes the recording was turned off or removed. Keep all"
                  + " memtrace events.";
        };
    add(
        Code.EVENTS_MISSING,
        "%s missing between %s and %s. %s Peaks and blocks may be wrong. %s",
        missing.events() == 0
            ? "Events may be"
            : missing.events() == 1
                ? "1 event is"
                : Units.count(missing.events(), "event") + " are",
        Times.iso(missing.when().from()),
        Times.iso(missing.when().to()),
        loss.healed() < 0
            ? "No whole checkpoint follows, so live bytes and totals may be wrong."
            : reportsLost || cause == Discrepancy.Cause.UNWRITTEN
                ? "From "
                    + Times.iso(loss.healed())
                    + " live bytes and totals are the library's own again, which may lack the lost reports."
                : "Live bytes and totals are right again from " + Times.iso(loss.healed()) + ".",
        remedy);
  }

  void addLostReports(long count) {
    if (count > 0) {
      add(
          Code.REPORTS_LOST,
          "The library or the agent could not record %s since the program began, so any figure may"
              + " be wrong, live bytes too. That happens when the Java heap or a thread's stack is"
              + " full, inside a class transformer or a signal handler, and where a native library"
              + " calls NVTX or CUDA while Java cannot run. Look for"
              + " OutOfMemoryError and StackOverflowError in the program's log, raise -Xmx or"
              + " -Xss or leave out other agents, and restart the JVM: the count stays until then.",
          Units.count(count, "report"));
    }
  }

  void addUnnamed(int count) {
    if (count > 0) {
      add(
          Code.EVENTS_MISSING,
          "No Name event is left for %s, shown as (path N) or (space N). Keep all memtrace events.",
          Units.count(count, "id"));
    }
  }

  /** {@code when} is null for a recording that is light throughout. */
  void addLight(@Nullable TimeRange when) {
    add(
        Code.TOTALS_ONLY,
        "%s Live bytes and totals are as of each checkpoint. For peaks and blocks, record with the"
            + " full settings.",
        when == null
            ? "This is a light recording, with no per-call events."
            : "Per-call events were off for all or part of the time between %s and %s, so peaks and blocks miss that time."
                .formatted(Times.iso(when.from()), Times.iso(when.to())));
  }

  /** Any other cause of inexactness explains them, so this comes after those. */
  public void addContradictions(long count) {
    if (count > 0 && warnings.stream().noneMatch(warning -> warning.code().makesInexact())) {
      add(
          Code.DAMAGED,
          "Events name the wrong block %s, so the recording is corrupt. Live bytes and totals agree"
              + " with its checkpoints, but peaks and blocks may be wrong. If this is a copy, copy"
              + " it again.",
          Units.count(count, "time"));
    }
  }

  public void addIncomplete(List<SpaceFigures> spaces) {
    List<String> names =
        spaces.stream()
            .filter(s -> !s.complete() && !s.totalsOnly())
            .map(SpaceFigures::name)
            .toList();
    if (!names.isEmpty()) {
      add(
          Code.RELEASE_FAILED,
          "A release failed in %s. Its bytes count as live until one succeeds. Look for the"
              + " allocator's error in the program's log.",
          String.join(", ", names));
    }
  }

  /** Takes the faults by space. Spaces that have the same ones share a warning. */
  public void addFaults(Map<String, Faults> bySpace) {
    Map<Faults, List<String>> alike = new LinkedHashMap<>();
    bySpace.forEach(
        (space, faults) -> alike.computeIfAbsent(faults, unused -> new ArrayList<>()).add(space));
    alike.forEach(
        (faults, spaces) -> {
          String who = String.join(" and ", spaces) + (spaces.size() == 1 ? " is" : " are");
          if (!faults.isTracked()) {
            add(Code.NOT_TRACKED, "%s not tracked. %s", who, faults.explain());
          } else if (faults.bits() != 0) {
            add(Code.SPACE_INCOMPLETE, "%s not complete. %s", who, faults.explain());
          }
        });
  }

  public void addFailures(long failures, boolean holdersKnown) {
    if (failures > 0) {
      add(
          Code.ALLOCATION_FAILED,
          "%s failed. %s",
          Units.count(failures, "allocation"),
          holdersKnown
              ? "The list of failed allocations shows who held the space then."
              : "To see who held the space then, record with the full settings.");
    }
  }

  public void addLimits(List<String> reached) {
    if (reached.contains(LIMIT_OF_SITES)) {
      add(
          Code.LIMIT_REACHED,
          "Past the limit of sites, further call stacks were merged into (other). Totals are right. To tell its callers apart, name scopes, or record with the stacks settings.");
    }
    List<String> limits =
        reached.stream()
            .filter(code -> !code.equals(LIMIT_OF_SITES))
            .map(code -> LIMITS.getOrDefault(code, code))
            .toList();
    if (!limits.isEmpty()) {
      add(
          Code.LIMIT_REACHED,
          "Past the limit of %s, further ones were merged into (other). Totals are right. Keep"
              + " request ids and the like out of labels and names.",
          String.join(" and of ", limits));
    }
  }

  public void addMisuse(long blocks, ScopePath first) {
    add(
        Code.SCOPE_MISUSE,
        "%s left open inside another, or closed on another thread; the first was %s. Close each"
            + " scope with try-with-resources, and use Memtrace.begin for work that changes"
            + " threads.%s",
        blocks == 1 ? "1 scope was" : Units.count(blocks, "scope") + " were",
        String.join("/", first.labels()),
        first.labels().contains("(unbalanced NVTX pop)")
            ? " That one stands for a native library's pop of an NVTX range that its thread had not"
                + " pushed in that domain. It closed nothing."
            : "");
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be one more dependency.
  private void add(Code code, String format, Object... arguments) {
    warnings.add(new Warning(code, String.format(Locale.ROOT, format, arguments)));
  }
}
