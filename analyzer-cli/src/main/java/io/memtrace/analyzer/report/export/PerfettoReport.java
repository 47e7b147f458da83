package io.memtrace.analyzer.report.export;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.analysis.ProcessFigures;
import io.memtrace.analyzer.analysis.Times;
import io.memtrace.analyzer.report.AnalysisRun;
import io.memtrace.analyzer.report.Json;
import io.memtrace.analyzer.report.Options;
import io.memtrace.analyzer.report.Report;
import io.memtrace.analyzer.report.Spaces;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Predicate;

/** Chrome's trace event JSON, which Perfetto opens: blocks as slices, spaces as counters. */
public final class PerfettoReport implements Report {
  @Override
  public void write(AnalysisRun analyzer, Options options, OutputStream out) throws IOException {
    List<AnalysisRun.Subject> subjects = analyzer.subjects();
    long origin =
        subjects.stream().mapToLong(s -> s.source().extent().span().from()).min().orElseThrow();
    // A viewer would merge processes that share a pid, as those of containers do.
    boolean pidsDiffer =
        subjects.stream().flatMapToLong(s -> s.source().extent().pid().stream()).distinct().count()
            == subjects.size();
    Predicate<String> wanted = name -> options.space() == null || options.space().equals(name);

    JsonGenerator json = Json.open(out);
    json.writeStartObject();
    json.writeArrayFieldStart("traceEvents");
    for (AnalysisRun.Subject subject : subjects) {
      long pid = pidsDiffer ? subject.source().extent().pid().orElseThrow() : subject.index() + 1;
      PerfettoEvents events = new PerfettoEvents(json, pid, origin, wanted);
      ProcessFigures process = analyzer.analyze(subject, events);
      process.failedAllocations().forEach(events::failed);
      events.nameProcess(subject.name() + (process.exact() ? "" : ", NOT EXACT"));
    }
    Spaces.require(options.space(), analyzer.results().values());
    json.writeEndArray();
    json.writeObjectFieldStart("otherData");
    json.writeStringField("origin", Times.iso(origin));
    json.writeArrayFieldStart("processes");
    for (ProcessFigures process : analyzer.results().values()) {
      json.writeStartObject();
      Json.describe(process, json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
    json.close();
  }
}
