package io.memtrace.analyzer.explain;

import io.memtrace.analyzer.event.Observation.Quantity;
import io.memtrace.analyzer.leaks.Leaks;
import io.memtrace.analyzer.model.ResidentKind;
import io.memtrace.analyzer.model.SpaceInfo;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.why.Basis;
import io.memtrace.analyzer.why.Cause;
import io.memtrace.analyzer.why.Finding;
import io.memtrace.analyzer.why.Size;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Shares out the resident size among findings, from the most certain to the unexplained. */
final class Attributor {
  /** The categories of Native Memory Tracking that have findings of their own. */
  private static final Set<String> NMT_ELSEWHERE =
      Set.of("Java Heap", "Metaspace", "Class", "Code", "Other");

  /** A totals-only space that has changed gets a checkpoint within this time. */
  private static final long TOTALS_DELAY_NANOS = 1_100_000_000;

  private final Observed observed;
  private final Leaks leaks;
  private final ProcessFigures process;
  private final boolean agent;
  private final SpaceLevels levels;
  private final Remainder remainder;
  private final List<Finding> findings = new ArrayList<>();

  Attributor(Observed observed, Leaks leaks, SpaceLevels levels) {
    this.observed = observed;
    this.leaks = leaks;
    this.process = leaks.process();
    this.agent = process.fidelity().hasAgent();
    this.levels = levels;
    this.remainder = new Remainder(observed.resident(), observed.window);
  }

  /** Call it once. It lists the small ones too, in no order. */
  List<Finding> findings(boolean fromStart) {
    JvmFindings jvm = new JvmFindings(observed, remainder, process.own(), fromStart);
    List<ResidentKind> estimated =
        JvmFindings.KINDS.stream().filter(kind -> observed.part(kind).isEmpty()).toList();
    JvmFindings.KINDS.stream()
        .filter(kind -> !estimated.contains(kind))
        .map(jvm::of)
        .forEach(findings::add);
    mallocKept();
    Series ownFiles = mappedFiles();
    Series ownMalloc = tracked();
    untrackedDirect();
    estimated.stream()
        .filter(kind -> kind != ResidentKind.THREAD_STACKS)
        .map(jvm::of)
        .forEach(findings::add);
    jvmOther(ownMalloc, ownFiles);
    if (estimated.contains(ResidentKind.THREAD_STACKS)) {
      findings.add(jvm.of(ResidentKind.THREAD_STACKS));
    }
    if (remainder.isKnown()) {
      unexplained();
    }
    return findings;
  }

  private void mallocKept() {
    add(
        Cause.MALLOC_KEPT,
        remainder.take(observed.part(ResidentKind.MALLOC_KEPT), Basis.RESIDENT),
        "freed memory that malloc keeps resident",
        "Nobody holds it.",
        Advice.MALLOC_KEPT);
  }

  /** Returns the part that is known to be the JVM's own files and the libraries' code. */
  private Series mappedFiles() {
    Series all = observed.part(ResidentKind.MAPPED_FILES);
    Series none = new Series(observed.window);
    if (all.isEmpty()) {
      remainder.subtract(levels.resident("mapped:file"));
      return none;
    }
    if (isTracked("mapped:file")) {
      remainder.subtract(observed.trackedMappings);
      return all.minus(observed.trackedMappings);
    }
    String what = "mapped files, the JDK's and the libraries' code among them";
    add(Cause.MAPPED, remainder.take(all, Basis.RESIDENT), what, "", Advice.MAPPED);
    return none;
  }

  /** Returns the part of malloc's memory that is known to be none of the tracked. */
  private Series tracked() {
    remainder.subtract(levels.resident("native:mmap"));
    Series inUse = observed.part(ResidentKind.MALLOC_IN_USE);
    long mostInMalloc = inUse.isEmpty() ? remainder.now() : inUse.last();
    long mostAnywhere = remainder.now();
    findings.addAll(
        new HolderFindings(leaks, levels, observed.heap)
            .list(space -> residentIn(space, mostInMalloc, mostAnywhere)));

    Series asked = sumOf(process.spaces().stream().filter(space -> isMalloced(space, agent)));
    remainder.subtract(levels.live("pinned"));
    if (inUse.isEmpty()) {
      remainder.subtract(asked);
      return inUse;
    }
    remainder.subtract(inUse.withLevels(time -> Math.min(inUse.at(time), asked.at(time))));
    if (!isTracked("native:malloc")) {
      return new Series(observed.window);
    }
    long known = knownUntil();
    return inUse.withLevels(
        time -> Math.max(0, inUse.at(Math.min(time, known)) - asked.at(Math.min(time, known))));
  }

  /** What malloc gave out after the last checkpoint of a killed process could be anyone's. */
  private long knownUntil() {
    long end = remainder.span.to();
    long balanced = levels.lastBalanced();
    return Math.min(end, process.light() ? balanced : Math.max(balanced, end - TOTALS_DELAY_NANOS));
  }

  /** Beside the agent's spaces, one of the program's own lies inside those. */
  private boolean isMalloced(SpaceFigures space, boolean besideAgent) {
    String name = space.name();
    return name.equals("host")
        || name.equals("native:malloc")
        || (space.info().location() == SpaceInfo.Location.UNKNOWN
            && !space.totalsOnly()
            && !name.equals("managed")
            && (!besideAgent || isDirect(name)));
  }

  private boolean isDirect(String space) {
    return findings.stream()
        .anyMatch(
            each ->
                each.cause() == Cause.DIRECT
                    && each.holder() != null
                    && space.equals(each.holder().space()));
  }

  private long residentIn(String space, long mostInMalloc, long mostAnywhere) {
    if (space.equals("mapped:file") && !observed.part(ResidentKind.MAPPED_FILES).isEmpty()) {
      return observed.trackedMappings.last();
    }
    // The readings may be older than the last balance, and then bound only what came before them.
    Series live = levels.live(space);
    long since = Math.max(0, live.last() - live.at(remainder.span.to()));
    return switch (space) {
      case "native:mmap", "mapped:file" ->
          levels.resident(space).isEmpty() ? Long.MAX_VALUE : levels.resident(space).last();
      case "host", "native:malloc", "pool:netty", "pool:arrow" ->
          remainder.isKnown() ? mostInMalloc + since : mostAnywhere;
      default -> Long.MAX_VALUE;
    };
  }

  /** Without the agent, the JDK still counts direct buffers, and with NMT all that Unsafe gave. */
  private void untrackedDirect() {
    if (agent && process.space("host").isPresent()) {
      return;
    }
    Series buffers = observed.level(Quantity.DIRECT_BUFFERS);
    Series unsafe = observed.level(Quantity.NMT, "Other");
    Series all = unsafe.isEmpty() ? buffers : unsafe;
    Series reported =
        sumOf(
            process.spaces().stream()
                .filter(space -> isMalloced(space, false))
                .filter(space -> !space.name().equals("native:malloc") || isDirect(space.name())));
    Series level = all.withLevels(time -> Math.max(0, all.at(time) - reported.at(time)));
    long room = remainder.now();
    Size size = remainder.take(level, Basis.ASKED);
    boolean areBuffers = unsafe.isEmpty() || buffers.last() > unsafe.last() / 2;
    boolean maybeGarbage =
        areBuffers && size.grew() >= Finding.LEAST_BYTES && observed.heap.isUncollected(level);
    findings.add(
        new Finding(
            Cause.DIRECT,
            size.withResidentAtMost(room),
            null,
            maybeGarbage,
            areBuffers ? "direct buffers" : "direct memory, from Unsafe, arenas or buffers",
            maybeGarbage ? "No collection has run since most of it came." : "",
            maybeGarbage
                ? Advice.GARBAGE_BUFFERS
                : areBuffers ? Advice.BUFFERS : Advice.ANY_DIRECT));
  }

  private void jvmOther(Series ownMalloc, Series ownFiles) {
    if (findings.stream().anyMatch(each -> each.cause() == Cause.JVM_OTHER)) {
      return;
    }
    List<Map.Entry<String, Series>> categories =
        observed.partsOf(Quantity.NMT).entrySet().stream()
            .filter(category -> !NMT_ELSEWHERE.contains(category.getKey()))
            .toList();
    Series nmt = observed.sum(categories.stream().map(Map.Entry::getValue).toList());
    Size size =
        ownMalloc.isEmpty() && !nmt.isEmpty()
            ? remainder.take(observed.sum(List.of(nmt, ownFiles)), Basis.COMMITTED)
            : remainder.take(observed.sum(List.of(ownMalloc, ownFiles)), Basis.RESIDENT);
    String evidence =
        categories.stream()
            .max(Comparator.comparingLong(category -> category.getValue().growth()))
            .filter(category -> category.getValue().growth() > Math.max(size.grew() / 2, 0))
            .map(
                category ->
                    "The category %s of Native Memory Tracking grew by %s."
                        .formatted(category.getKey(), Units.size(category.getValue().growth())))
            .orElse("");
    String what =
        ownFiles.isEmpty()
            ? "the rest of the JVM: its collector, compiler and recorder"
            : "the rest of the JVM: its collector, compiler and recorder, and libraries' code";
    add(
        Cause.JVM_OTHER,
        size,
        what,
        evidence,
        nmt.isEmpty() ? Advice.JVM_OTHER : Advice.JVM_CATEGORY);
  }

  private void unexplained() {
    Size size = remainder.rest();
    String evidence = "";
    if (!agent) {
      evidence =
          unseenHeap(size) + "Native libraries, and memory that malloc keeps, are common causes.";
    } else if (remainder.span.to() - knownUntil() > 2 * TOTALS_DELAY_NANOS && process.light()) {
      evidence = "It includes what was allocated after the last checkpoint.";
    }
    String advice =
        !agent
            ? Advice.START_AGENT
            : isTracked("native:malloc") ? Advice.TURN_ON_NMT : Advice.TURN_ON_NATIVE;
    if (agent
        && !observed.part(ResidentKind.JAVA_HEAP).isEmpty()
        && observed.part(ResidentKind.MALLOC_KEPT).isEmpty()) {
      advice += " " + Advice.TRY_A_TRIM;
    }
    add(Cause.UNEXPLAINED, size, "unexplained", evidence, advice);
  }

  /** Only the part of the heap that was seen in use has a finding, and more may be resident. */
  private String unseenHeap(Size unexplained) {
    HeapUse heap = observed.heap;
    if (!observed.part(ResidentKind.JAVA_HEAP).isEmpty()
        || observed.level(Quantity.HEAP_PRETOUCHED).last() == 1) {
      return "";
    }
    long unseen = heap.committed.last() - heap.touched.last();
    if (heap.committed.isEmpty() || unseen >= unexplained.now()) {
      return "It may be Java heap, whose resident part the recording does not tell. ";
    }
    return unseen < unexplained.now() / 20
        ? ""
        : "Up to " + Units.size(unseen) + " of it may be Java heap. ";
  }

  private boolean isTracked(String space) {
    return process.fidelity().totalsOnly().contains(space)
        && process.space(space).map(SpaceFigures::complete).orElse(true);
  }

  private Series sumOf(Stream<SpaceFigures> spaces) {
    List<Series> all = spaces.map(space -> levels.live(space.name())).toList();
    Series moments = observed.resident().isEmpty() ? observed.sum(all) : observed.resident();
    return moments.withLevels(time -> all.stream().mapToLong(each -> each.at(time)).sum());
  }

  private void add(Cause cause, Size size, String what, String evidence, String advice) {
    findings.add(new Finding(cause, size, what, evidence, advice));
  }
}
