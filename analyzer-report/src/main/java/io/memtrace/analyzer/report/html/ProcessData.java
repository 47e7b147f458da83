package io.memtrace.analyzer.report.html;

import com.fasterxml.jackson.core.JsonGenerator;
import io.memtrace.analyzer.model.Figure;
import io.memtrace.analyzer.model.Libraries;
import io.memtrace.analyzer.model.MappedFile;
import io.memtrace.analyzer.model.Origin;
import io.memtrace.analyzer.report.json.CommonKeys;
import io.memtrace.analyzer.report.json.Json;
import io.memtrace.analyzer.report.options.Metric;
import io.memtrace.analyzer.report.page.Caveats;
import io.memtrace.analyzer.report.page.FootprintText;
import io.memtrace.analyzer.result.FailedAllocation;
import io.memtrace.analyzer.result.Gap;
import io.memtrace.analyzer.result.ProcessFigures;
import io.memtrace.analyzer.result.SpaceFigures;
import io.memtrace.analyzer.timeline.Timeline;
import io.memtrace.analyzer.words.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes one process for the page. Times are nanoseconds from the start of its window. */
record ProcessData(ProcessFigures process, Timeline timeline, Growth growth, boolean stacks) {
  private static final int PATHS_PER_SITE = 8;

  private static final Timeline.Course UNUSED =
      new Timeline.Course(new Timeline.Points(List.of(), List.of()), List.of());

  void write(int pathLimit, JsonGenerator json) throws IOException {
    PathRows rows = new PathRows(process, pathLimit);
    SiteRows sites =
        new SiteRows(process, timeline.sites(), rows, growth, 1 + pathLimit / PATHS_PER_SITE);
    json.writeStartObject();
    json.writeStringField("name", process.id().name());
    json.writeStringField("origin", origin());
    json.writeStringField("fidelity", Caveats.fidelity(process));
    json.writePOJOField("verdict", VerdictData.of(growth));
    json.writePOJOField("breakdown", VerdictData.breakdown(growth.verdict()));
    json.writePOJOField("sites", sites.list());
    CommonKeys.describe(process, json);
    json.writeNumberField("startNanosOfMilli", Math.floorMod(process.span().from(), 1_000_000));
    json.writeNumberField("duration", offset(process.span().to()));
    json.writeBooleanField("light", process.light());
    json.writePOJOField("notes", notes(pathLimit));
    json.writeStringField("metric", Metric.defaultFor(process, "").toString());
    json.writePOJOField("metrics", metrics(""));
    json.writeArrayFieldStart("spaces");
    for (SpaceFigures space : process.spacesByHeight()) {
      space(space, growth.includes(space.name()), rows, sites, json);
    }
    json.writeEndArray();
    List<Line> lines = new ArrayList<>();
    timeline
        .lines()
        .forEach((l, curve) -> lines.add(new Line(Text.key(l.kind()), l.of(), points(curve, 0))));
    json.writePOJOField("lines", lines);
    json.writePOJOField("gaps", process.gaps().stream().map(this::gap).toList());
    json.writeNumberField("failureCount", process.failures());
    json.writePOJOField("failures", failures());
    FootprintText rest = new FootprintText(process.footprint(), process);
    json.writePOJOField("rest", new Rest(rest.limits(), rest.sheets(), rest.notes()));
    Json.number("containerLimit", process.footprint().containerLimit(), json);
    if (timeline.unreadPeak().isPresent()) {
      Timeline.UnreadPeak peak = timeline.unreadPeak().get();
      json.writePOJOField(
          "unreadPeak",
          new Timeline.UnreadPeak(peak.bytes(), offset(peak.from()), offset(peak.to())));
    }
    rows.write(sites, new GrowingPaths(growth, process), json);
    json.writeEndObject();
  }

  record Rest(String limits, List<FootprintText.Sheet> sheets, List<String> notes) {}

  record Choice(String key, String meaning, boolean perSpace) {}

  record Line(String kind, String of, Timeline.Points curve) {}

  record Band(String cause, long from, long to) {}

  record Part(String name, long live, @Nullable Long resident) {}

  private List<String> notes(int pathLimit) {
    List<String> notes = new ArrayList<>(Caveats.notes(process));
    if (stacks && process.lacksStacks()) {
      notes.add("No allocation has a call stack. To get them, record with the stacks settings.");
    }
    if (process.paths().size() > pathLimit) {
      notes.add(
          "The smallest paths are folded into rows such as (12 smaller), to keep this page small."
              + " Their parents' figures include them, and --format json lists them all.");
    }
    return notes;
  }

  private List<Choice> metrics(String space) {
    return Arrays.stream(Metric.values())
        .filter(metric -> metric.isMeasuredIn(process, space))
        .filter(metric -> !metric.isPerSpace() || !process.spaces().isEmpty())
        .filter(metric -> metric != Metric.COPIED || process.copies().bytes().sum() > 0)
        .map(metric -> new Choice(metric.toString(), metric.meaning(), metric.isPerSpace()))
        .toList();
  }

  private static Part library(Libraries.Library library) {
    Long resident = library.resident().isPresent() ? library.resident().getAsLong() : null;
    return new Part(Text.label(library.name()), library.live(), resident);
  }

  private List<Part> files() {
    return process.footprint().mappedFiles().stream()
        .map(file -> new Part(Text.label(file.name()), file.mapped(), file.resident()))
        .toList();
  }

  private Band gap(Gap gap) {
    return new Band(gap.cause().key(), offset(gap.when().from()), offset(gap.when().to()));
  }

  private List<FailureData> failures() {
    List<FailureData> failures = new ArrayList<>();
    for (FailedAllocation failed : process.failedAllocations()) {
      int state = timeline.failureStates().get(failures.size());
      failures.add(FailureData.of(failed, offset(failed.time()), state));
    }
    return failures;
  }

  private String origin() {
    Origin origin = process.id().origin();
    String file = Objects.requireNonNullElse(origin.source(), "a recording");
    return Text.visible(origin.host() == null ? file : file + " on " + origin.host());
  }

  private void space(
      SpaceFigures space, boolean growing, PathRows rows, SiteRows sites, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("name", Text.label(space.name()));
    json.writeStringField("key", PathRows.key(space.name()));
    json.writeBooleanField("complete", space.complete());
    json.writeBooleanField("totalsOnly", space.totalsOnly());
    json.writeBooleanField("sampled", space.info().sampled());
    json.writeBooleanField("growing", growing);
    json.writeStringField("metric", Metric.defaultFor(process, space.name()).toString());
    json.writePOJOField("metrics", metrics(space.name()));
    Json.number("resident", space.libraries().resident(), json);
    json.writePOJOField(
        "libraries", space.libraries().holding().stream().map(ProcessData::library).toList());
    json.writePOJOField("files", space.name().equals(MappedFile.SPACE) ? files() : List.of());
    json.writeObjectFieldStart("figures");
    CommonKeys.numbers(Figure.ALL, space.figures(), json);
    json.writeEndObject();
    if (space.peakTime().isPresent()) {
      json.writeNumberField("peakTime", offset(space.peakTime().getAsLong()));
    }
    Timeline.Course course = timeline.courses().getOrDefault(space.name(), UNUSED);
    boolean knowsStart = !(process.light() || space.totalsOnly()) || opensAtCheckpoint();
    json.writeBooleanField("knowsStart", knowsStart || process.fidelity().knowsInitial());
    json.writePOJOField("curve", points(course.curve(), knowsStart ? 0 : 1));
    json.writeArrayFieldStart("states");
    for (Timeline.State state : course.states()) {
      state(state, rows, sites, json);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void state(Timeline.State state, PathRows rows, SiteRows sites, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeNumberField("time", offset(state.time()));
    json.writeNumberField("until", offset(state.until()));
    json.writeNumberField("live", state.live());
    changes("changes", state.changes(), rows::of, json);
    changes("siteChanges", state.siteChanges(), sites::ofNumber, json);
    json.writeBooleanField("atCheckpoint", state.atCheckpoint());
    json.writeEndObject();
  }

  private static void changes(
      String name, Map<Integer, Long> changes, IntUnaryOperator rowOf, JsonGenerator json)
      throws IOException {
    Map<Integer, Long> byRow = new TreeMap<>();
    changes.forEach((key, bytes) -> byRow.merge(rowOf.applyAsInt(key), bytes, Long::sum));
    json.writeArrayFieldStart(name);
    int previous = 0;
    for (Map.Entry<Integer, Long> row : byRow.entrySet()) {
      if (row.getKey() >= 0 && row.getValue() != 0) {
        json.writeNumber(row.getKey() - previous);
        json.writeNumber(row.getValue());
        previous = row.getKey();
      }
    }
    json.writeEndArray();
  }

  /** If not, the first point of a curve of checkpoints is no reading. */
  private boolean opensAtCheckpoint() {
    return process.fidelity().knowsInitial() && process.span().from() == process.id().start();
  }

  private Timeline.Points points(Timeline.Points curve, int skipped) {
    return new Timeline.Points(
        curve.times().stream().skip(skipped).map(this::offset).toList(),
        curve.values().stream().skip(skipped).toList());
  }

  private long offset(long time) {
    return time - process.span().from();
  }
}
