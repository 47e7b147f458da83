package io.memtrace.analyzer.report.html;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.memtrace.analyzer.analysis.FootprintBuilder;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.TimelineBuilder;
import io.memtrace.analyzer.report.AnalysisRun;
import io.memtrace.analyzer.report.Flame;
import io.memtrace.analyzer.report.Json;
import io.memtrace.analyzer.report.Metric;
import io.memtrace.analyzer.report.Options;
import io.memtrace.analyzer.report.Report;
import io.memtrace.analyzer.report.Spaces;
import io.memtrace.analyzer.report.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page with everything in it: timeline, flame graph and table. */
public final class HtmlReport implements Report {
  /** With the script and the styles, the page is then under 5 MB. */
  private static final int DATA_BYTES = 4_600_000;

  /** These two bound the time that the page takes to open. The processes share them. */
  private static final int PATHS = 65_536;

  private static final int CHANGES = 400_000;
  private static final int SMALLEST_PART = 1024;

  @Override
  public void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException {
    List<ProcessData> processes = new ArrayList<>();
    for (AnalysisRun.Subject subject : analyzer.subjects()) {
      FootprintBuilder survey = new FootprintBuilder(subject.source(), subject.window());
      TimelineBuilder timeline =
          new TimelineBuilder(
              subject.source(), subject.window(), CHANGES / analyzer.subjects().size());
      ProcessFigures process = analyzer.analyze(subject, timeline, survey);
      processes.add(
          new ProcessData(
              subject, process, timeline, survey.footprint(process), analyzer.stacks()));
    }
    Spaces.require(options.space(), analyzer.results().values());
    Metric metric =
        options.metric() == null ? null : Flame.of(analyzer.results(), options).metric();
    String data = pack(processes, options, metric, 1);
    for (int part = 2; data.length() > DATA_BYTES && part <= SMALLEST_PART; part *= 2) {
      data = pack(processes, options, metric, part);
    }
    Document.write(data, out);
  }

  @Override
  public boolean showsCaveats() {
    return true;
  }

  /** The data, with the timelines and the paths cut to a {@code part} of their usual limits. */
  private static String pack(
      List<ProcessData> processes, Options options, @Nullable Metric metric, int part)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.open(bytes).setCodec(new ObjectMapper())) {
      json.writeStartObject();
      json.writeStringField("space", options.space() == null ? null : Text.label(options.space()));
      json.writeStringField("metric", metric == null ? null : metric.toString());
      json.writeArrayFieldStart("processes");
      for (ProcessData process : processes) {
        process.timeline().shrink(part);
        process.write(Math.max(1, PATHS / processes.size() / part), json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return Document.pack(bytes.toByteArray());
  }
}
