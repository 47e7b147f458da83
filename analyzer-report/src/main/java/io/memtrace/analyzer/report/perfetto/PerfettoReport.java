package io.memtrace.analyzer.report.perfetto;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.query.AnalysisRun;
import io.memtrace.analyzer.report.json.CommonKeys;
import io.memtrace.analyzer.report.json.Json;
import io.memtrace.analyzer.report.options.Options;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.words.Times;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Chrome's trace event JSON, which Perfetto opens: blocks as slices, spaces as counters. */
public final class PerfettoReport {
  private PerfettoReport() {}

  public static List<ProcessFigures> write(
      List<AnalysisRun> runs, Options options, OutputStream out) throws IOException {
    long origin = runs.stream().mapToLong(run -> run.id().start()).min().orElseThrow();
    // A viewer would merge processes that share a pid, as those of containers do.
    boolean pidsDiffer =
        runs.stream().flatMapToLong(run -> run.id().pid().stream()).distinct().count()
            == runs.size();
    List<ProcessFigures> processes = new ArrayList<>();

    JsonGenerator json = Json.open(out);
    json.writeStartObject();
    json.writeArrayFieldStart("traceEvents");
    for (AnalysisRun run : runs) {
      long pid = pidsDiffer ? run.id().pid().orElseThrow() : run.id().index() + 1;
      PerfettoEvents events = new PerfettoEvents(json, pid, origin, options);
      ProcessFigures process = run.figures(events);
      processes.add(process);
      process.failedAllocations().forEach(events::failed);
      events.nameProcess(
          run.id().name() + (process.exact() ? "" : ", " + Caveats.fidelity(process)));
    }
    options.requireSpace(processes);
    json.writeEndArray();
    json.writeObjectFieldStart("otherData");
    json.writeStringField("origin", Times.iso(origin));
    json.writeArrayFieldStart("processes");
    for (ProcessFigures process : processes) {
      json.writeStartObject();
      CommonKeys.describe(process, json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
    json.close();
    return processes;
  }
}
