package io.memtrace.analyzer.report.html;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.json.Json;
import io.memtrace.analyzer.report.options.Metric;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.timeline.Timeline;
import io.memtrace.analyzer.timeline.TimelineBuilder;
import io.memtrace.analyzer.words.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One page with everything in it: verdict, timeline, flame graph and table. */
public final class HtmlReport {
  /** With the script and the styles, the page is then under 5 MB. */
  private static final int DATA_BYTES = 4_600_000;

  /** These two bound the time that the page takes to open. The processes share them. */
  private static final int PATHS = 65_536;

  private static final int CHANGES = 400_000;
  private static final int SMALLEST_PART = 1024;

  private HtmlReport() {}

  /**
   * What the page shows of one process.
   *
   * @param timeline is asked for by the part of its usual size that the page has room for
   */
  private record Subject(ProcessFigures process, IntFunction<Timeline> timeline, Growth growth) {}

  public static List<ProcessFigures> write(
      List<AnalysisRun> runs, Options options, OutputStream out) throws IOException {
    List<Subject> subjects = runs.stream().map(run -> analyze(run, CHANGES / runs.size())).toList();
    List<ProcessFigures> processes = subjects.stream().map(Subject::process).toList();
    options.requireSpace(processes);
    options.chooseMetric(processes); // Fails for one that no process has.
    String data = pack(subjects, opensOn(processes, options), options, 1);
    for (int part = 2; data.length() > DATA_BYTES && part <= SMALLEST_PART; part *= 2) {
      data = pack(subjects, opensOn(processes, options), options, part);
    }
    Document.write(data, out);
    return processes;
  }

  private static Subject analyze(AnalysisRun run, int changes) {
    TimelineBuilder timeline = new TimelineBuilder(run.source(), run.window(), changes);
    ProcessFigures process = run.figures(timeline);
    return new Subject(
        process, part -> timeline.build(process.failedAllocations(), part), run.why(Growth::of));
  }

  /** Null for each process's highest. A metric that was asked for must be there in that space. */
  private static @Nullable String opensOn(List<ProcessFigures> processes, Options options) {
    boolean asked = options.space() != null || options.metric() == Metric.AT_PEAK;
    return asked ? Text.label(options.chooseSpace(processes)) : null;
  }

  /** The data, with the timelines and the paths cut to a {@code part} of their usual limits. */
  private static String pack(
      List<Subject> subjects, @Nullable String space, Options options, int part)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.open(bytes).setCodec(new ObjectMapper())) {
      json.writeStartObject();
      json.writeStringField("space", space);
      json.writeStringField("metric", Objects.toString(options.metric(), null));
      json.writeArrayFieldStart("processes");
      for (Subject each : subjects) {
        new ProcessData(each.process, each.timeline.apply(part), each.growth, options.stacks())
            .write(Math.max(1, PATHS / subjects.size() / part), json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return Document.pack(bytes.toByteArray());
  }
}
