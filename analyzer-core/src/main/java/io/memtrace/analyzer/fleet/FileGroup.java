package io.memtrace.analyzer.fleet;

import io.memtrace.analyzer.event.Progress;
import io.memtrace.analyzer.model.FrameOptions;
import io.memtrace.analyzer.model.OwnCode;
import io.memtrace.analyzer.query.Query;
import io.memtrace.analyzer.recording.Recording;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The files that hold one JVM's chunks, or several JVMs' if someone has joined those into one file.
 *
 * @param source what reports call its processes: its folder, or its earliest recording
 * @param files the names of the files to read
 * @param members the names of the recordings in them, which differ for an archive
 * @param bytes their size when unpacked
 */
public record FileGroup(String source, List<String> files, List<String> members, long bytes)
    implements Serializable {
  private static final Query EVERYTHING = new Query(null, null, null, null, true);

  /**
   * Reads the files, and keeps nothing of them. What cannot be analyzed comes back as skipped.
   *
   * @param local where each of {@link #files} lies on this machine
   */
  public Summaries summarize(Function<String, Path> local, OwnCode own) {
    Map<String, Path> paths = new LinkedHashMap<>();
    files.forEach(file -> paths.put(file, local.apply(file)));
    try {
      return summarize(Recording.openAny(paths, this::leadsToMember), new FrameOptions(true, own));
    } catch (RuntimeException | InternalError e) {
      return Summaries.ofSkipped(List.of(Skipped.after(source, e)));
    } finally {
      MappedInput.released(bytes);
    }
  }

  private Summaries summarize(Recording recording, FrameOptions frames) {
    List<ProcessSummary> all =
        EVERYTHING.select(recording.processes(), Progress.NONE).stream()
            .map(
                run ->
                    ProcessSummary.of(
                        source, run.with(true, frames).why(), run.source().trackedSince()))
            .toList();
    List<ProcessSummary> useful =
        all.stream().filter(each -> each.resident() != null || !each.findings().isEmpty()).toList();
    return useful.isEmpty()
        ? Summaries.ofSkipped(List.of(new Skipped(source, whyEmpty(all.get(0)))))
        : new Summaries(useful, List.of());
  }

  private static String whyEmpty(ProcessSummary process) {
    return "has neither the resident size nor a holder of 1 MiB. "
        + (process.warnings().isEmpty()
            ? "Record with the JDK's default settings, or with memtrace's agent"
            : process.warnings().get(0).message());
  }

  private boolean leadsToMember(String entry) {
    return members.stream().anyMatch(each -> each.equals(entry) || each.startsWith(entry + "!"));
  }
}
