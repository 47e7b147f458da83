package io.memtrace.analyzer.report.export;

import io.memtrace.analyzer.UsageException;
import io.memtrace.analyzer.analysis.Figure;
import io.memtrace.analyzer.analysis.PathFigures;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.report.AnalysisRun;
import io.memtrace.analyzer.report.Caveats;
import io.memtrace.analyzer.report.Metric;
import io.memtrace.analyzer.report.Options;
import io.memtrace.analyzer.report.Report;
import io.memtrace.analyzer.report.Spaces;
import io.memtrace.analyzer.report.Text;
import io.memtrace.analyzer.trace.TimeRange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/** A heap profile of one space, since pprof adds up all samples and spaces are never summed. */
public final class PprofReport implements Report {
  private record SampleType(String name, Figure figure) {}

  private static final List<SampleType> USUAL =
      List.of(
          new SampleType("alloc_objects", Figure.ALLOCATIONS),
          new SampleType("alloc_space", Figure.ALLOCATED),
          new SampleType("inuse_objects", Figure.LIVE_ALLOCATIONS),
          new SampleType("inuse_space", Figure.LIVE));

  @Override
  public void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException {
    Figure shown = figureOf(Objects.requireNonNullElse(options.metric(), Metric.LIVE));
    Map<AnalysisRun.Subject, ProcessFigures> results = analyzer.analyzeAll();
    String space = Spaces.choose(options.space(), results.values()).orElse("");
    List<SampleType> types = new ArrayList<>(USUAL);
    if (shown == Figure.AT_PEAK) {
      if (!results.values().stream().allMatch(Metric.AT_PEAK::isMeasuredIn)) {
        throw new UsageException("a light recording has no 'at_peak'. Try --metric live");
      }
      types.add(new SampleType("peak_space", shown));
    }

    GZIPOutputStream zip = new GZIPOutputStream(out);
    Profile profile = new Profile(zip, span(results.values()));
    for (SampleType type : types) {
      profile.sampleType(type.name, type.figure.isSize() ? "bytes" : "count", type.figure == shown);
    }
    profile.comment(
        space.isEmpty() ? "No allocation was reported." : "Space: " + Text.label(space));
    for (Map.Entry<AnalysisRun.Subject, ProcessFigures> result : results.entrySet()) {
      profile.comment(Caveats.headline(result.getKey(), result.getValue()));
      Caveats.lines(result.getValue()).forEach(line -> profile.comment(Text.visible(line)));
      for (PathFigures path : result.getValue().paths()) {
        long[] own = types.stream().mapToLong(type -> path.own(space, type.figure)).toArray();
        if (Arrays.stream(own).anyMatch(value -> value != 0)) {
          List<String> stack = new ArrayList<>(path.node().labels());
          if (results.size() > 1) {
            stack.add(0, result.getKey().name());
          }
          profile.sample(stack, own, Text.visible(space));
        }
      }
    }
    profile.flush();
    zip.finish();
  }

  private static Figure figureOf(Metric metric) {
    return switch (metric) {
      case AT_PEAK -> Figure.AT_PEAK;
      case ALLOCATED -> Figure.ALLOCATED;
      case ALLOCATIONS -> Figure.ALLOCATIONS;
      case LIVE -> Figure.LIVE;
      default ->
          throw new UsageException(
              "the pprof format has no '"
                  + metric
                  + "'. Choose --metric live, allocated, allocations or at_peak, or --format folded");
    };
  }

  private static TimeRange span(Collection<ProcessFigures> processes) {
    return new TimeRange(
        processes.stream().mapToLong(process -> process.span().from()).min().orElseThrow(),
        processes.stream().mapToLong(process -> process.span().to()).max().orElseThrow());
  }
}
