package io.memtrace.analyzer.report.page;

import io.memtrace.analyzer.result.Fidelity;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.ProcessId;
import io.memtrace.analyzer.result.Warning;
import io.memtrace.analyzer.words.Times;
import io.memtrace.analyzer.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What every report must say about how far its figures can be trusted. */
public final class Caveats {
  public static final String ESTIMATED_FRAMES =
      "Some frames are estimates from sampled allocations.";

  private static final String LIGHT =
      "A light recording has live bytes and totals at each checkpoint, and no peaks or blocks.";

  private Caveats() {}

  /** Opens a process's part of a page: who, when, whether it is exact, and the warnings. */
  public static void introduce(ProcessFigures process, Page page) {
    page.heading(headline(process));
    origin(process.id()).ifPresent(page::note);
    notes(process).forEach(page::paragraph);
    warn(process, page);
  }

  /** Prints the warnings. That a recording is light is normal, and gets small print. */
  public static void warn(ProcessFigures process, Page page) {
    for (Warning warning : process.warnings()) {
      if (isNormal(warning, process)) {
        page.note(LIGHT);
      } else {
        page.warning(line(warning));
      }
    }
  }

  /** For example "From app.jfr, recorded on pod-13." */
  public static Optional<String> origin(ProcessId id) {
    String source = id.origin().source();
    String host = id.origin().host();
    return Optional.ofNullable(source)
        .map(file -> "From " + file + (host == null ? "" : ", recorded on " + host) + ".");
  }

  /** One of "exact", "totals only" and, where something was lost, "NOT EXACT". */
  public static String fidelity(ProcessFigures process) {
    boolean lost =
        process.warnings().stream()
            .anyMatch(warning -> warning.code().makesInexact() && !isNormal(warning, process));
    return lost ? "NOT EXACT" : process.exact() ? "exact" : "totals only";
  }

  /** For example "process 0 (pid 42), 3.50 s from 2026-12-25T10:00:00.000Z: exact". */
  public static String headline(ProcessFigures process) {
    long from = process.span().from();
    return "%s, %s from %s: %s"
        .formatted(
            process.id().name(),
            Units.duration(process.span().to() - from),
            Times.iso(from),
            fidelity(process));
  }

  /** What is normal, but limits what the figures cover. */
  public static List<String> notes(ProcessFigures process) {
    List<String> notes = new ArrayList<>();
    if (process.windowed()) {
      notes.add("Peaks and totals cover the chosen time window only.");
    }
    if (process.windowed()
        && process.spaces().stream().anyMatch(space -> space.totalsOnly() && !space.isMinor())) {
      notes.add("Totals-only spaces are as of the last checkpoint before each end of the window.");
    }
    if (process.reach() == ProcessFigures.Reach.AGENT_CAME_LATE) {
      notes.add(ProcessFigures.BEGAN_LATE);
    }
    if (!process.fromStart()) {
      notes.add(
          "The recording does not reach back to the start, so peaks and totals cover the recorded"
              + " time only.");
    }
    process.spaces().forEach(space -> LibraryText.mostlyReserved(space).ifPresent(notes::add));
    SiteText.cutStacks(process).ifPresent(notes::add);
    return notes;
  }

  /**
   * The warnings, failed allocations and notes, a line each, for a format that has no place for
   * them.
   */
  public static List<String> lines(ProcessFigures process) {
    List<String> lines = new ArrayList<>();
    process
        .warnings()
        .forEach(
            warning ->
                lines.add(
                    isNormal(warning, process)
                        ? "note [" + warning.code().key() + "]: " + LIGHT
                        : line(warning)));
    lines.addAll(FailureText.lines(process));
    notes(process).forEach(note -> lines.add("note: " + note));
    return lines;
  }

  /** For a process that has no space. It says so if native memory could not have been seen. */
  public static String nothingAllocated(ProcessFigures process) {
    Fidelity fidelity = process.fidelity();
    return "No allocation was reported."
        + (fidelity.totalsOnly().isEmpty() && fidelity.untracked().isEmpty()
            ? " To see direct buffers and what native libraries allocate, record with the agent, as memtrace run does."
            : "");
  }

  private static boolean isNormal(Warning warning, ProcessFigures process) {
    return warning.code() == Warning.Code.TOTALS_ONLY && process.light();
  }

  public static String line(Warning warning) {
    return "warning [" + warning.code().key() + "]: " + warning.message();
  }
}
