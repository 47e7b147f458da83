package io.memtrace.analyzer.report.pprof;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.TimeRange;
import io.memtrace.analyzer.report.options.Metric;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.LibraryText;
import io.memtrace.analyzer.result.PathFigures;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/** A heap profile of one space, since pprof adds up all samples and spaces are never summed. */
public final class PprofReport {
  private record SampleType(String name, Figure figure) {}

  private static final List<SampleType> USUAL =
      List.of(
          new SampleType("alloc_objects", Figure.ALLOCATIONS),
          new SampleType("alloc_space", Figure.ALLOCATED),
          new SampleType("inuse_objects", Figure.LIVE_ALLOCATIONS),
          new SampleType("inuse_space", Figure.LIVE));

  private PprofReport() {}

  public static void write(List<ProcessFigures> processes, Options options, OutputStream out)
      throws IOException {
    String space = options.chooseSpace(processes);
    boolean knowsLive =
        processes.stream().noneMatch(each -> each.fidelity().withoutFrees().contains(space));
    Metric usual = knowsLive ? Metric.LIVE : Metric.ALLOCATED;
    Figure shown = figureOf(Objects.requireNonNullElse(options.metric(), usual));
    List<SampleType> types = new ArrayList<>(knowsLive ? USUAL : USUAL.subList(0, 2));
    boolean totalsOnly =
        processes.stream().anyMatch(each -> each.fidelity().totalsOnly().contains(space));
    if (shown == Figure.AT_PEAK
        && !totalsOnly
        && processes.stream().anyMatch(ProcessFigures::light)) {
      throw new UsageException("a light recording has no 'at_peak'. Try --metric live");
    }
    options.chooseMetric(processes); // Fails for one that the space lacks.
    if (shown == Figure.AT_PEAK || shown == Figure.AT_HIGHEST) {
      types.add(new SampleType(totalsOnly ? "highest_space" : "peak_space", shown));
    }

    GZIPOutputStream zip = new GZIPOutputStream(out);
    Profile profile =
        new Profile(
            zip,
            processes.stream().map(ProcessFigures::span).reduce(TimeRange::join).orElseThrow());
    for (SampleType type : types) {
      profile.sampleType(type.name, type.figure.isSize() ? "bytes" : "count", type.figure == shown);
    }
    profile.comment(
        space.isEmpty() ? "No allocation was reported." : "Space: " + Text.label(space));
    for (ProcessFigures process : processes) {
      profile.comment(Caveats.headline(process));
      Caveats.origin(process.id()).map(Text::visible).ifPresent(profile::comment);
      if (process.paths().stream().anyMatch(path -> path.isEstimated(space))) {
        profile.comment(Caveats.ESTIMATED_FRAMES);
      }
      Caveats.lines(process).forEach(line -> profile.comment(Text.visible(line)));
      process
          .space(space)
          .flatMap(each -> LibraryText.line(each, Integer.MAX_VALUE))
          .ifPresent(profile::comment);
      for (PathFigures path : process.paths()) {
        long[] own =
            types.stream().mapToLong(type -> path.own(space, type.figure, false)).toArray();
        if (Arrays.stream(own).anyMatch(value -> value != 0)) {
          List<String> stack = new ArrayList<>(path.node().labels());
          if (processes.size() > 1) {
            stack.add(0, process.id().name());
          }
          int frames = path.node().depth() - path.node().scope().depth();
          profile.sample(stack, frames, own, Text.visible(space));
        }
      }
    }
    profile.flush();
    zip.finish();
  }

  private static Figure figureOf(Metric metric) {
    if (metric.figure() == null) {
      throw new UsageException(
          "the pprof format has no '"
              + metric
              + "'. Choose --metric live, allocated, allocations, at_peak or at_highest, or --format folded");
    }
    return metric.figure();
  }
}
